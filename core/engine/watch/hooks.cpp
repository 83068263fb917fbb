#include "core/engine/watch/hooks.h"

#include "core/engine/watch/interposition.h"
#include "core/engine/watch/rewrite_log.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/Passes.h>

#include <QScopeGuard>

// A release build of MLIR tells nobody how a pattern fared, nor why. These hooks do.

namespace passlens {
namespace {

auto* wasOpReplaced() {
  static auto* const found = inLibrary<bool(const void*, mlir::Operation*)>(
      "_ZNK4mlir6detail29ConversionPatternRewriterImpl13wasOpReplacedEPNS_9OperationE");
  return found;
}

/// It returns a SmallVector with less room of its own, which fits into this one.
auto* lookupOrDefault() {
  static auto* const found =
      inLibrary<llvm::SmallVector<mlir::Value, 8>(const void*, mlir::Value, mlir::TypeRange, bool)>(
          "_ZNK4mlir6detail29ConversionPatternRewriterImpl15lookupOrDefaultENS_5ValueENS_"
          "9TypeRangeEb");
  return found;
}

/// Null inside a pattern: what that starts is part of it.
RewriteLog* logAtTop() {
  return ThreadWork::here().depth == 0 ? RewriteLog::here() : nullptr;
}

/// Marks the thread as busy with an attempt, from `begin` to the first `end`.
class AttemptMark {
public:
  void begin(const Attempt& attempt) {
    const std::scoped_lock lock(work_.mutex);
    outer_ = std::exchange(work_.current, attempt);
    work_.tries += work_.depth++ == 0 ? 1 : 0;
    isOpen_ = true;
  }
  void end(bool hasApplied) {
    if (!std::exchange(isOpen_, false))
      return;
    std::unique_lock lock(work_.mutex);
    const Attempt ended = std::exchange(work_.current, outer_);
    --work_.depth;
    lock.unlock();
    if (work_.depth == 0 && hasApplied)
      work_.noteApplied(ended);
  }

private:
  ThreadWork& work_ = ThreadWork::here();
  Attempt outer_;
  bool isOpen_ = false;
};

/// `drive` gets the listener to use in place of `listener`.
mlir::LogicalResult runDriver(mlir::Operation* root, mlir::RewriterBase::Listener* listener,
                              const auto& drive) {
  RewriteLog* log = logAtTop();
  std::optional<RewriteLog::Listener> logging;
  if (log) {
    log->beginDriver(root);
    logging.emplace(*log, listener, /*isInPattern=*/false);
  }
  ++ThreadWork::here().drivers;
  const mlir::LogicalResult result = drive(logging ? &*logging : listener);
  --ThreadWork::here().drivers;
  if (log)
    log->endDriver();
  return result;
}

mlir::LogicalResult runConversion(const char* symbol, mlir::Operation* op,
                                  const mlir::ConversionTarget& target,
                                  const mlir::FrozenRewritePatternSet& patterns,
                                  const mlir::ConversionConfig& config) {
  // A conversion tells its listener nothing until its end, and is slower with one.
  return runDriver(op, nullptr, [&](mlir::RewriterBase::Listener* /*unused*/) {
    return inLibrary<mlir::LogicalResult(
        mlir::Operation*, const mlir::ConversionTarget&, const mlir::FrozenRewritePatternSet&,
        mlir::ConversionConfig)>(symbol)(op, target, patterns, config);
  });
}

} // namespace

bool ConversionState::isReadable() {
  return wasOpReplaced() && lookupOrDefault();
}

std::optional<ConversionState> ConversionState::of(const mlir::OpBuilder& builder) {
  const mlir::OpBuilder::Listener* listener = builder.getListener();
  if (!listener || !isReadable() ||
      typeid(*listener).name() != std::string_view("N4mlir6detail29ConversionPatternRewriterImplE"))
    return std::nullopt;
  return ConversionState(listener);
}

bool ConversionState::hasReplaced(mlir::Operation* op) const {
  return wasOpReplaced()(records_, op);
}

llvm::SmallVector<mlir::Value> ConversionState::replacementOf(mlir::Value value) const {
  return llvm::to_vector(lookupOrDefault()(records_, value, {}, /*skipPureTypeConversions=*/true));
}

QString checkHooks() {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  const auto module = mlir::parseSourceString<mlir::ModuleOp>(R"(func.func @f(%x: i8) -> i8 {
    %one = arith.constant 1 : i8
    %dead = arith.muli %x, %x : i8
    %same = arith.muli %x, %one : i8
    %next = arith.addi %same, %one : i8
    %last = arith.addi %next, %one : i8
    return %last : i8
  })",
                                                              &context);
  const Lineage noLineage;
  OpTracker tracker(noLineage, *module);
  RewriteLog log(tracker, {});
  mlir::PassManager manager(&context);
  manager.addPass(mlir::createCanonicalizerPass());
  log.watch([&] { std::ignore = manager.run(*module); });
  QStringList unseen{"pattern", "fold", "erase"};
  for (const RewriteLog::Event& event : log.events())
    unseen.removeAll(nameOf(event.attempt.kind));
  if (!unseen.isEmpty())
    return "This build of libMLIR hides rewrites of these kinds: " + unseen.join(", ") + '.';
  if (!seesBuiltOps(context))
    return "This build of libMLIR hides the ops that are built, so their origins are less sure.";
  return ConversionState::isReadable() ? ""
                                       : "This build of libMLIR hides what a conversion has "
                                         "replaced, so such ops stay in view.";
}

} // namespace passlens

using passlens::Attempt;
using passlens::RewriteLog;

mlir::LogicalResult
mlir::PatternApplicator::matchAndRewrite(Operation* op, PatternRewriter& rewriter,
                                         function_ref<bool(const Pattern&)> canApply,
                                         function_ref<void(const Pattern&)> onFailure,
                                         function_ref<LogicalResult(const Pattern&)> onSuccess) {
  static auto* const original = passlens::inLibrary<LogicalResult(
      PatternApplicator*, Operation*, PatternRewriter&, decltype(canApply), decltype(onFailure),
      decltype(onSuccess))>(
      "_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_"
      "15PatternRewriterEN4llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_EEENS6_IFNS5_"
      "13LogicalResultES9_EEE");
  RewriteLog* log = passlens::logAtTop();
  passlens::AttemptMark mark;
  OpBuilder::Listener* ownListener = rewriter.getListener();
  std::optional<RewriteLog::Listener> logging;
  if (log) {
    log->noteBuilder(rewriter);
    logging.emplace(*log, ownListener, /*isInPattern=*/true);
  }
  std::optional<size_t> event;
  const auto begin = [&](const Pattern& pattern) {
    const Attempt attempt{passlens::RewriteKind::Pattern, pattern.getDebugName(), op->getName(),
                          op->getLoc(), op};
    if ((log && log->omits(attempt, op)) || (canApply && !canApply(pattern)))
      return false;
    if (log) {
      log->begin(attempt, op);
      rewriter.setListener(&*logging);
    }
    mark.begin(attempt);
    return true;
  };
  const auto fail = [&](const Pattern& pattern) {
    mark.end(false);
    rewriter.setListener(ownListener);
    if (log)
      event ? log->rollBack(*std::exchange(event, {})) : log->fail();
    if (onFailure)
      onFailure(pattern);
  };
  // In a conversion, onSuccess goes on to what the pattern made, and may fail on that.
  const auto succeed = [&](const Pattern& pattern) {
    mark.end(true);
    rewriter.setListener(ownListener);
    if (log)
      event = log->succeed();
    return onSuccess ? onSuccess(pattern) : success();
  };
  return original(this, op, rewriter, begin, fail, succeed);
}

mlir::LogicalResult mlir::Operation::fold(SmallVectorImpl<OpFoldResult>& results) {
  static auto* const original =
      passlens::inLibrary<LogicalResult(Operation*, SmallVectorImpl<OpFoldResult>&)>(
          "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE");
  const bool isDriven = passlens::ThreadWork::here().drivers > 0;
  RewriteLog* log = isDriven ? passlens::logAtTop() : nullptr;
  const Attempt attempt{passlens::RewriteKind::Fold, {}, getName(), getLoc(), this};
  if (log && log->omits(attempt, this))
    return failure();
  if (log)
    log->begin(attempt, this);
  passlens::AttemptMark mark;
  mark.begin(attempt);
  const LogicalResult result = original(this, results);
  mark.end(isDriven && succeeded(result));
  if (log)
    succeeded(result) ? log->awaitFold(/*isInPlace=*/results.empty()) : log->fail();
  return result;
}

mlir::LogicalResult mlir::OpBuilder::tryFold(Operation* op, SmallVectorImpl<Value>& results,
                                             SmallVectorImpl<Operation*>* materializedConstants) {
  static auto* const original = passlens::inLibrary<LogicalResult(
      OpBuilder*, Operation*, SmallVectorImpl<Value>&, SmallVectorImpl<Operation*>*)>(
      "_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationERN4llvm15SmallVectorImplINS_5ValueEEEPNS4_IS2_EE");
  RewriteLog* log = passlens::logAtTop();
  if (log)
    log->noteBuilder(*this);
  const LogicalResult result = original(this, op, results, materializedConstants);
  if (log && materializedConstants && succeeded(result))
    for (Operation* constant : *materializedConstants)
      log->noteInserted(constant);
  return result;
}

mlir::LogicalResult mlir::applyPatternsGreedily(Region& region,
                                                const FrozenRewritePatternSet& patterns,
                                                GreedyRewriteConfig config, bool* changed) {
  static auto* const original = passlens::inLibrary<LogicalResult(
      Region&, const FrozenRewritePatternSet&, GreedyRewriteConfig, bool*)>(
      "_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_23FrozenRewritePatternSetENS_"
      "19GreedyRewriteConfigEPb");
  return passlens::runDriver(region.getParentOp(), config.getListener(), [&](auto* listener) {
    return original(region, patterns, config.setListener(listener), changed);
  });
}

mlir::LogicalResult mlir::applyOpPatternsGreedily(ArrayRef<Operation*> ops,
                                                  const FrozenRewritePatternSet& patterns,
                                                  GreedyRewriteConfig config, bool* changed,
                                                  bool* allErased) {
  static auto* const original = passlens::inLibrary<LogicalResult(
      ArrayRef<Operation*>, const FrozenRewritePatternSet&, GreedyRewriteConfig, bool*, bool*)>(
      "_ZN4mlir23applyOpPatternsGreedilyEN4llvm8ArrayRefIPNS_9OperationEEERKNS_"
      "23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPbS9_");
  return passlens::runDriver(nullptr, config.getListener(), [&](auto* listener) {
    return original(ops, patterns, config.setListener(listener), changed, allErased);
  });
}

mlir::LogicalResult mlir::applyPartialConversion(Operation* op, const ConversionTarget& target,
                                                 const FrozenRewritePatternSet& patterns,
                                                 ConversionConfig config) {
  return passlens::runConversion(
      "_ZN4mlir22applyPartialConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_"
      "23FrozenRewritePatternSetENS_16ConversionConfigE",
      op, target, patterns, config);
}

mlir::LogicalResult mlir::applyFullConversion(Operation* op, const ConversionTarget& target,
                                              const FrozenRewritePatternSet& patterns,
                                              ConversionConfig config) {
  return passlens::runConversion(
      "_ZN4mlir19applyFullConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_"
      "23FrozenRewritePatternSetENS_16ConversionConfigE",
      op, target, patterns, config);
}
