// The hooks on MLIR's pattern drivers, its folder and its pattern applicator. A release build of
// MLIR tells nobody whether a pattern applied, nor why not.

#include "core/recorder/interposition.h"
#include "core/recorder/rewrite_log.h"

#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/WalkPatternRewriteDriver.h>

namespace passlens {
namespace {

using Ops = llvm::ArrayRef<mlir::Operation*>;
using Patterns = const mlir::FrozenRewritePatternSet&;

template <class Roots, class Target = const mlir::ConversionTarget&>
constexpr auto conversionOf = overload<Roots, Target, Patterns, mlir::ConversionConfig>;

const Original matchAndRewrite(&mlir::PatternApplicator::matchAndRewrite,
                               "PatternApplicator::matchAndRewrite");
const Original foldOp(overload<llvm::SmallVectorImpl<mlir::OpFoldResult>&>(&mlir::Operation::fold),
                      "Operation::fold");
const Original tryFoldOp(&mlir::OpBuilder::tryFold, "OpBuilder::tryFold");
const Original greedyOnRegion(overload<mlir::Region&, Patterns, mlir::GreedyRewriteConfig, bool*>(
                                  &mlir::applyPatternsGreedily),
                              "applyPatternsGreedily");
const Original greedyOnOps(&mlir::applyOpPatternsGreedily, "applyOpPatternsGreedily");
const Original walkAndApply(&mlir::walkAndApplyPatterns, "walkAndApplyPatterns");
const Original partialOnOp(conversionOf<mlir::Operation*>(&mlir::applyPartialConversion),
                           "applyPartialConversion");
const Original partialOnOps(conversionOf<Ops>(&mlir::applyPartialConversion),
                            "applyPartialConversion");
const Original fullOnOp(conversionOf<mlir::Operation*>(&mlir::applyFullConversion),
                        "applyFullConversion");
const Original fullOnOps(conversionOf<Ops>(&mlir::applyFullConversion), "applyFullConversion");
const Original analysisOnOp(
    conversionOf<mlir::Operation*, mlir::ConversionTarget&>(&mlir::applyAnalysisConversion),
    "applyAnalysisConversion");
const Original
    analysisOnOps(conversionOf<Ops, mlir::ConversionTarget&>(&mlir::applyAnalysisConversion),
                  "applyAnalysisConversion");

/// Returns null inside a pattern, since whatever a pattern starts is part of its rewrite.
RewriteLog* logAtTop() {
  return ThreadActivity::here().depth == 0 ? RewriteLog::here() : nullptr;
}

/// Tells the thread and its log that a pattern driver runs, for as long as the scope lives.
class DriverScope {
public:
  /// A conversion is not given the listener: it notifies only at its end, and would run slower.
  explicit DriverScope(Ops roots, mlir::RewriterBase::Listener* listener = nullptr)
      : listener_(listener) {
    if (log_) {
      log_->beginDriver(roots);
      listener_ = &logging_.emplace(*log_, listener, /*isInPattern=*/false);
    }
    ++ThreadActivity::here().drivers;
  }

  ~DriverScope() {
    --ThreadActivity::here().drivers;
    if (log_)
      log_->endDriver();
  }

  /// Returns the listener to give the driver in place of its caller's.
  mlir::RewriterBase::Listener* listener() const { return listener_; }

private:
  RewriteLog* log_ = logAtTop();
  std::optional<RewriteLog::Listener> logging_;
  mlir::RewriterBase::Listener* listener_;
};

/// An analysis conversion undoes all its rewrites, so it counts as one attempt that did not apply.
class AnalysisScope {
public:
  AnalysisScope() { mark_.begin({}); }
  ~AnalysisScope() { mark_.end(false); }

private:
  AttemptMark mark_;
};

} // namespace
} // namespace passlens

using passlens::Attempt;
using passlens::DriverScope;
using passlens::RewriteLog;

mlir::LogicalResult
mlir::PatternApplicator::matchAndRewrite(Operation* op, PatternRewriter& rewriter,
                                         function_ref<bool(const Pattern&)> canApply,
                                         function_ref<void(const Pattern&)> onFailure,
                                         function_ref<LogicalResult(const Pattern&)> onSuccess) {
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
    if ((log && log->isDisabled(attempt, op)) || (canApply && !canApply(pattern)))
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
  // In a conversion, `onSuccess` legalizes the ops that the pattern made, and may fail on them.
  const auto succeed = [&](const Pattern& pattern) {
    mark.end(true);
    rewriter.setListener(ownListener);
    if (log)
      event = log->succeed();
    return onSuccess ? onSuccess(pattern) : success();
  };
  return passlens::matchAndRewrite(this, op, rewriter, begin, fail, succeed);
}

mlir::LogicalResult mlir::Operation::fold(SmallVectorImpl<OpFoldResult>& results) {
  const bool isDriven = passlens::ThreadActivity::here().drivers > 0;
  RewriteLog* log = isDriven ? passlens::logAtTop() : nullptr;
  const Attempt attempt{passlens::RewriteKind::Fold, {}, getName(), getLoc(), this};
  if (log && log->isDisabled(attempt, this))
    return failure();
  if (log)
    log->begin(attempt, this);
  passlens::AttemptMark mark;
  mark.begin(attempt);
  const LogicalResult result = passlens::foldOp(this, results);
  mark.end(isDriven && succeeded(result));
  if (log)
    succeeded(result) ? log->awaitFold(/*isInPlace=*/results.empty()) : log->fail();
  return result;
}

mlir::LogicalResult mlir::OpBuilder::tryFold(Operation* op, SmallVectorImpl<Value>& results,
                                             SmallVectorImpl<Operation*>* materializedConstants) {
  RewriteLog* log = passlens::logAtTop();
  if (log)
    log->noteBuilder(*this);
  const LogicalResult result = passlens::tryFoldOp(this, op, results, materializedConstants);
  if (log && materializedConstants && succeeded(result))
    for (Operation* constant : *materializedConstants)
      log->noteInserted(constant);
  return result;
}

mlir::LogicalResult mlir::applyPatternsGreedily(Region& region,
                                                const FrozenRewritePatternSet& patterns,
                                                GreedyRewriteConfig config, bool* changed) {
  const DriverScope driver(region.getParentOp(), config.getListener());
  return passlens::greedyOnRegion(region, patterns, config.setListener(driver.listener()), changed);
}

mlir::LogicalResult mlir::applyOpPatternsGreedily(ArrayRef<Operation*> ops,
                                                  const FrozenRewritePatternSet& patterns,
                                                  GreedyRewriteConfig config, bool* changed,
                                                  bool* allErased) {
  const DriverScope driver({}, config.getListener());
  return passlens::greedyOnOps(ops, patterns, config.setListener(driver.listener()), changed,
                               allErased);
}

void mlir::walkAndApplyPatterns(Operation* op, const FrozenRewritePatternSet& patterns,
                                RewriterBase::Listener* listener) {
  const DriverScope driver(op, listener);
  passlens::walkAndApply(op, patterns, driver.listener());
}

mlir::LogicalResult mlir::applyPartialConversion(Operation* op, const ConversionTarget& target,
                                                 const FrozenRewritePatternSet& patterns,
                                                 ConversionConfig config) {
  const DriverScope driver(op);
  return passlens::partialOnOp(op, target, patterns, config);
}

mlir::LogicalResult mlir::applyPartialConversion(ArrayRef<Operation*> ops,
                                                 const ConversionTarget& target,
                                                 const FrozenRewritePatternSet& patterns,
                                                 ConversionConfig config) {
  const DriverScope driver(ops);
  return passlens::partialOnOps(ops, target, patterns, config);
}

mlir::LogicalResult mlir::applyFullConversion(Operation* op, const ConversionTarget& target,
                                              const FrozenRewritePatternSet& patterns,
                                              ConversionConfig config) {
  const DriverScope driver(op);
  return passlens::fullOnOp(op, target, patterns, config);
}

mlir::LogicalResult mlir::applyFullConversion(ArrayRef<Operation*> ops,
                                              const ConversionTarget& target,
                                              const FrozenRewritePatternSet& patterns,
                                              ConversionConfig config) {
  const DriverScope driver(ops);
  return passlens::fullOnOps(ops, target, patterns, config);
}

mlir::LogicalResult mlir::applyAnalysisConversion(Operation* op, ConversionTarget& target,
                                                  const FrozenRewritePatternSet& patterns,
                                                  ConversionConfig config) {
  const passlens::AnalysisScope analysis;
  return passlens::analysisOnOp(op, target, patterns, config);
}

mlir::LogicalResult mlir::applyAnalysisConversion(ArrayRef<Operation*> ops,
                                                  ConversionTarget& target,
                                                  const FrozenRewritePatternSet& patterns,
                                                  ConversionConfig config) {
  const passlens::AnalysisScope analysis;
  return passlens::analysisOnOps(ops, target, patterns, config);
}
