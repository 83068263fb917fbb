// With test-analysis-only and print-conflicts, one-shot-bufferize writes its decisions into the IR
// as attributes, such as "C_0[CONFL-WRITE: 1]". They are read here from a clone.

#include "core/engine/figures/copy_figure.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/load/script_hooks.h"
#include "core/engine/passes/bufferization.h"
#include "core/engine/passes/planner.h"
#include "core/model/common/words.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/thread_activity.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h>

namespace passlens {
namespace {

const QRegularExpression copyOption(R"((^|\s)copy-before-write(=(true|1))?(?=\s|$))");

std::vector<mlir::OpOperand*> outOfPlaceOperandsOf(mlir::Operation* op) {
  std::vector<mlir::OpOperand*> operands;
  if (const auto decisions = op->getAttrOfType<mlir::ArrayAttr>("__inplace_operands_attr__"))
    for (auto [operand, decision] : llvm::zip(op->getOpOperands(), decisions))
      if (mlir::cast<mlir::StringAttr>(decision).getValue() == "false")
        operands.push_back(&operand);
  return operands;
}

/// Returns the values that may share a buffer with `start`, without a way through `barrier`.
llvm::SetVector<mlir::Value> aliasesOf(mlir::ValueRange start, mlir::Operation* barrier) {
  const mlir::bufferization::BufferizationOptions options;
  const mlir::bufferization::AnalysisState state(options);
  llvm::SetVector<mlir::Value> aliases;
  const auto add = [&](mlir::Value value) {
    if (mlir::isa<mlir::TensorType>(value.getType()))
      aliases.insert(value);
  };
  const auto isShared = [&](mlir::OpOperand* use) {
    return use->getOwner() != barrier &&
           !llvm::is_contained(outOfPlaceOperandsOf(use->getOwner()), use);
  };
  llvm::for_each(start, add);
  for (size_t next = 0; next < aliases.size();) {
    const mlir::Value value = aliases[next++];
    // MLIR crashes when asked about the argument of an op that it does not bufferize.
    if (value.getDefiningOp() || options.dynCastBufferizableOp(value))
      for (const auto& source : state.getAliasingOpOperands(value))
        if (isShared(source.opOperand))
          add(source.opOperand->get());
    for (mlir::OpOperand& use : value.getUses())
      if (isShared(&use))
        for (const auto& result : state.getAliasingValues(use))
          add(result.value);
  }
  return aliases;
}

void listBuffers(Figure& figure, const QList<BufferOp>& made) {
  for (const BufferOp& buffer : made)
    figure.say(QString(buffer.kind == BufferOp::Kind::Copy ? "Copies " : "Allocates ") +
                   (buffer.bytes ? dataSize(*buffer.bytes) + ", " : "") + buffer.type,
               Paragraph::Role::Code);
}

bool hasCopy(const QList<BufferOp>& made) {
  return std::ranges::count(made, BufferOp::Kind::Copy, &BufferOp::kind) > 0;
}

QString titleForBuffers(const QList<BufferOp>& made) {
  return hasCopy(made) ? "Why this copy?" : "Why this allocation?";
}

} // namespace

CopyExplainer::CopyExplainer(mlir::ModuleOp before, PassSpec pass, bool knowsOptions,
                             const Lineage& lineage)
    : before_(before), pass_(std::move(pass)),
      copiesBeforeWrite_(pass_.options.contains(copyOption)), knowsOptions_(knowsOptions),
      lineage_(lineage) {}

std::optional<PassSpec> CopyExplainer::runScript() {
  std::optional<PassSpec> pass;
  const auto bufferizes = [&](mlir::Operation* op) {
    const auto isOn = [&](const QString& option, bool byDefault = false) {
      const auto value =
          op->getAttrOfType<mlir::BoolAttr>(QString(option).replace('-', '_').toStdString());
      return value ? value.getValue() : byDefault;
    };
    if (opNameOf(op) != "transform.bufferization.one_shot_bufferize" || isOn("test-analysis-only"))
      return false;
    pass = {"one-shot-bufferize",
            isOn("check-parallel-regions", true) ? "" : "check-parallel-regions=false"};
    for (const QString option :
         {"allow-return-allocs-from-loops", "allow-unknown-ops", "bufferize-function-boundaries"})
      pass->options += isOn(option) ? ' ' + option : "";
    return true;
  };
  runScriptUpTo(bufferizes, [&] { runOnThisThread(pass_, *analysed_); });
  return pass;
}

QString CopyExplainer::analyse() {
  if (const int count = tensorOpCountOf(before_); copiesBeforeWrite_ && count > mostOpsAnalysed)
    return "MLIR's analysis takes too long on " + counted(count, "tensor op");
  analysed_ = before_.clone();
  DiagnosticLog log;
  const SideReplay aside;
  std::optional<PassSpec> pass = pass_.name == "one-shot-bufferize" ? pass_ : runScript();
  if (!pass)
    return "another op of the script than one_shot_bufferize made this";
  pass->options = pass->options.remove(copyOption) + " test-analysis-only print-conflicts";
  if (!runOnThisThread(*pass, *analysed_)) {
    const auto errors = log.takeErrors();
    return "MLIR's analysis fails" +
           (errors.empty() ? "" : ": " + toQString(errors.front().message));
  }
  static const QRegularExpression mark(R"(^([CW]_\d+)\[([A-Z-]+): (result |bbArg )?(\d+)\]$)");
  analysed_.get()->walk([&](mlir::Operation* op) {
    for (const mlir::NamedAttribute attribute : op->getDiscardableAttrs()) {
      const QRegularExpressionMatch match = mark.match(toQString(attribute.getName()));
      const QString role = match.captured(2);
      const bool isArgument = match.captured(3) == "bbArg ";
      const unsigned number = match.captured(4).toUInt();
      if (role == "NOT-WRITABLE") {
        const mlir::ValueRange values = isArgument
                                            ? mlir::ValueRange(op->getRegion(0).getArguments())
                                            : mlir::ValueRange(op->getResults());
        readOnly_.insert(number < values.size() ? values[number] : mlir::Value());
      } else if (match.hasMatch()) {
        Conflict& conflict = conflicts_[match.captured(1)];
        (role == "DEF"    ? conflict.definition
         : role == "READ" ? conflict.read
                          : conflict.write) = op;
        conflict.isArgument |= isArgument;
      }
    }
  });
  return {};
}

Paragraph CopyExplainer::about(mlir::Operation* op, const QString& sentence) const {
  const Subject subject = lineage_.subjectOf(op);
  return {sentence.arg(opNameOf(op) +
                       (subject.source ? QString(" of line %1").arg(subject.source.line) : "")),
          Paragraph::Role::Prose, subject};
}

void CopyExplainer::describe(Figure& figure, const Conflict& conflict, mlir::Operation* op) const {
  figure.blocks += about(conflict.definition,
                         conflict.isArgument ? "The definition: the value is an argument of the %1."
                                             : "The definition: the %1 makes the value.");
  figure.blocks += about(conflict.write, conflict.write == op
                                             ? "The write: the %1 would overwrite it in place."
                                             : "The write: the %1 would overwrite it, if this op "
                                               "shared its operand's buffer.");
  figure.blocks += about(conflict.read, "The read: the %1 still needs the old value.");
}

void CopyExplainer::explainCopy(Figure& figure, mlir::Operation* analysed) const {
  const qsizetype before = figure.blocks.size();
  const auto operands = llvm::map_to_vector(outOfPlaceOperandsOf(analysed),
                                            [](mlir::OpOperand* use) { return use->get(); });
  const llvm::SetVector<mlir::Value> sources = aliasesOf(operands, analysed);
  llvm::SetVector<mlir::Value> results = aliasesOf(analysed->getResults(), analysed);
  for (mlir::Region& region : analysed->getRegions())
    results.insert_range(aliasesOf(region.getArguments(), analysed));
  const auto uses = [](mlir::Operation* user, const llvm::SetVector<mlir::Value>& values) {
    return llvm::any_of(user->getOperands(), [&](mlir::Value one) { return values.contains(one); });
  };
  // A mark does not say which decision it is about. It is this op's if it spans the op's two sides.
  for (const Conflict& conflict : llvm::make_second_range(conflicts_))
    if (conflict.definition && conflict.write && conflict.read &&
        (conflict.write == analysed ||
         (outOfPlaceOperandsOf(conflict.write).empty() &&
          ((uses(conflict.write, results) && uses(conflict.read, sources)) ||
           (uses(conflict.write, sources) && uses(conflict.read, results))))))
      describe(figure, conflict, analysed);
  for (mlir::Value value : sources)
    if (readOnly_.contains(value))
      figure.blocks +=
          value.getDefiningOp()
              ? about(value.getDefiningOp(), "The result of the %1 must not be written to.")
              : about(value.getParentBlock()->getParentOp(),
                      "An argument of the %1 must not be written to. The option "
                      "bufferize-function-boundaries and bufferization.writable decide that.");
  if (figure.blocks.size() == before)
    figure.say("The analysis gives an operand a buffer of its own, and names no conflict for it.");
}

std::vector<mlir::Operation*> CopyExplainer::outOfPlaceOpsOf(OpId op) {
  if (!obstacle_)
    obstacle_ = analyse();
  std::vector<mlir::Operation*> ops;
  if (obstacle_->isEmpty())
    analysed_.get()->walk([&](mlir::Operation* one) {
      if (Lineage::idOf(one) == op && !outOfPlaceOperandsOf(one).empty())
        ops.push_back(one);
    });
  return ops;
}

void CopyExplainer::explainEarlierConflict(Figure& figure, mlir::Operation* later) {
  const std::vector<OpId> ancestors = lineage_.ancestorsOf(Lineage::idOf(later));
  const OpId origin = ancestors.empty() ? Lineage::idOf(later) : ancestors.front();
  if (!before_ || lineage_.lifetimeOf(origin).name != later->getName())
    return;
  for (mlir::Operation* analysed : outOfPlaceOpsOf(origin)) {
    figure.heading(
        "In your file it would need a copy, but earlier passes have removed that reason");
    explainCopy(figure, analysed);
  }
}

Figure CopyExplainer::figureOf(mlir::Operation* op, const QList<BufferOp>& made,
                               CopyExplainer& ofInput) {
  Figure figure{"codegen", titleForBuffers(made)};
  listBuffers(figure, made);
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<mlir::TensorType>)) {
    figure.blocks += about(op, "The %1 makes a new tensor, which needs a buffer.");
    return figure;
  }
  const std::vector<mlir::Operation*> outOfPlace = outOfPlaceOpsOf(Lineage::idOf(op));
  const mlir::bufferization::BufferizationOptions options;
  const mlir::bufferization::AnalysisState state(options);
  const bool isForced = copiesBeforeWrite_ && llvm::any_of(op->getOpOperands(), [&](auto& use) {
                          return mlir::isa<mlir::TensorType>(use.get().getType()) &&
                                 state.bufferizesToMemoryWrite(use);
                        });
  if (isForced)
    figure.say("The pass has the option copy-before-write, which skips the analysis and gives "
               "every op that writes a buffer of its own.");
  if (!obstacle_->isEmpty()) {
    figure.say(QString(isForced ? "Whether it needs one" : "The reason") + " is unknown, since " +
               *obstacle_ + '.');
  } else if (!outOfPlace.empty()) {
    if (copiesBeforeWrite_)
      figure.say("With the analysis, this op would need a buffer of its own too.");
    for (mlir::Operation* analysed : outOfPlace)
      explainCopy(figure, analysed);
  } else if (pass_.name != "one-shot-bufferize") {
    figure.blocks += about(op, "The analysis finds no conflict. The buffer comes from what the "
                               "script has made of the %1.");
  } else {
    figure.blocks += about(op, isForced ? "With the analysis, the %1 would write in place."
                                        : "The analysis finds no conflict. This is how the %1 "
                                          "itself is bufferized.");
    if (isForced && hasCopy(made))
      ofInput.explainEarlierConflict(figure, op);
  }
  if (!knowsOptions_)
    figure.say("The pass ran elsewhere. Its analysis was repeated with the options on record, and "
               "with defaults for the rest.");
  return figure;
}

Figure noCopyFigure() {
  Figure figure{"codegen", "No copy"};
  figure.say("Bufferization makes no buffer and no copy for this op.");
  return figure;
}

Figure buffersFigureOf(const QString& pass, const QList<BufferOp>& made) {
  Figure figure{"codegen", titleForBuffers(made)};
  listBuffers(figure, made);
  figure.say(pass + " made this. Only one-shot-bufferize can be asked for its reasons.");
  return figure;
}

} // namespace passlens
