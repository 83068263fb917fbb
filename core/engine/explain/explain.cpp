#include "core/engine/explain/explain.h"

#include "core/engine/explain/figures.h"
#include "core/model/accuracy.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>

namespace passlens {
namespace {

/// A constant can have thousands of relatives.
constexpr size_t mostFiguresOfStage = 12;

using OpList = llvm::SetVector<mlir::Operation*>;

/// A pass with a figure of its own.
struct Rewriting {
  const char* pass;
  const char* stage;
  /// Adds what the pass might rewrite, in or beside a selected op.
  void (*gather)(mlir::Operation*, OpList&);
  Figure (*draw)(mlir::Operation*, const Treatment&);
};

void gatherTransposedConvolutions(mlir::Operation* op, OpList& found) {
  if (mlir::isa<mlir::tosa::TransposeConv2DOp>(op))
    found.insert(op);
}

void gatherSlicesOfPads(mlir::Operation* op, OpList& found) {
  if (mlir::isa<mlir::tensor::PadOp>(op))
    for (mlir::Operation* user : op->getUsers())
      if (mlir::isa<mlir::tensor::ExtractSliceOp>(user))
        found.insert(user);
  if (auto slice = mlir::dyn_cast<mlir::tensor::ExtractSliceOp>(op);
      slice && slice.getSource().getDefiningOp<mlir::tensor::PadOp>())
    found.insert(op);
}

void gatherMathOps(mlir::Operation* op, OpList& found) {
  op->walk([&](mlir::Operation* inner) {
    if (inner->getName().getDialectNamespace() == "math" &&
        mathFunctionNamed(toQString(inner->getName().stripDialect())))
      found.insert(inner);
  });
}

constexpr auto rewritings = std::to_array<Rewriting>({
    {"tosa-optional-decompositions", "decomposition", gatherTransposedConvolutions,
     decompositionFigureOf},
    {"swap-slice-of-pad", "pad-folding", gatherSlicesOfPads, padFoldingFigureOf},
    {"approximate-math", "approximation", gatherMathOps, approximationFigureOf},
});

class Explainer {
public:
  Explainer(const protocol::AskFigures& question, const Recording& recording,
            const std::function<Result<Snapshot>(const Snapshot&)>& parse)
      : question_(question), recording_(recording), parse_(parse) {}

  QList<Figure> explain() {
    explainValidation();
    for (const Rewriting& rewriting : rewritings)
      explain(rewriting);
    explainLoops();
    std::ranges::stable_sort(figures_, {}, &Figure::step);
    return figures_;
  }

private:
  /// Null unless the step has IR, which need not verify.
  const Snapshot* parsedAt(StepIndex step) {
    const auto [entry, isNew] = snapshots_.try_emplace(step);
    if (const auto recorded = isNew ? recording_.snapshotOf(step) : std::nullopt)
      if (const auto parsed = parse_(*recorded))
        entry->second = *parsed;
    return entry->second ? &*entry->second : nullptr;
  }

  /// Null unless the step has IR that verifies.
  const Snapshot* snapshotAt(StepIndex step) {
    const Snapshot* parsed = parsedAt(step);
    return parsed && parsed->isValid ? parsed : nullptr;
  }

  OpList relativesAt(StepIndex step, bool mustVerify = true) {
    const QList<OpId> ids = question_.history.opsAt(step);
    const std::unordered_set wanted(ids.begin(), ids.end());
    OpList ops;
    if (const Snapshot* snapshot = ids.isEmpty() ? nullptr
                                   : mustVerify  ? snapshotAt(step)
                                                 : parsedAt(step))
      snapshot->module()->walk([&](mlir::Operation* op) {
        if (wanted.contains(Lineage::idOf(op)))
          ops.insert(op);
      });
    return ops;
  }

  void explainValidation() {
    for (mlir::Operation* op : relativesAt({}, /*mustVerify=*/false))
      if (op->getName().getDialectNamespace() == "tosa" && op->isRegistered() &&
          figures_.size() < 2)
        if (const Figure figure = validationFigureOf(op, snapshotAt({}) != nullptr,
                                                     question_.target, recording_.lineage());
            snapshotAt({}) || !figure.blocks.isEmpty())
          add(figure, op, {});
  }

  void add(Figure figure, mlir::Operation* op, StepIndex step) {
    figure.op = Lineage::idOf(op);
    figure.step = step;
    figures_ += figure;
  }

  OpList gather(const Rewriting& rewriting, StepIndex step) {
    OpList found;
    for (mlir::Operation* op : relativesAt(step))
      rewriting.gather(op, found);
    return found;
  }

  void explain(const Rewriting& rewriting) {
    const Plan& plan = question_.plan;
    for (StepIndex step{1}; step <= question_.step && step.value < plan.size();
         step = step.next()) {
      if (plan[step.value].name != rewriting.pass)
        continue;
      const OpList found = gather(rewriting, step.previous());
      for (mlir::Operation* op : found.getArrayRef().take_front(mostFiguresOfStage)) {
        // A slice that drops dimensions is replaced by one that may pass for itself.
        const OpId id = Lineage::idOf(op);
        const bool isGone = recording_.lineage().lifeOf(id).goneIn == step ||
                            (mlir::isa<mlir::tensor::ExtractSliceOp>(op) &&
                             recording_.changesOf(step).changed.contains(id));
        add(rewriting.draw(op, {plan[step.value], step, isGone && snapshotAt(step)}), op, step);
      }
    }
    if (std::ranges::count(plan, QString(rewriting.pass), &PassSpec::name) > 0)
      return;
    if (const OpList found = gather(rewriting, question_.shown); !found.empty()) {
      Figure figure{rewriting.stage, "No " + QString(rewriting.stage).replace('-', ' ')};
      figure.say(QString("It was left alone: the pipeline has no %1.").arg(rewriting.pass));
      add(figure, found.front(), question_.shown);
    }
  }

  /// In the step on show, or else in the nearest that has any.
  void explainLoops() {
    std::optional<StepIndex> nearest;
    const auto distance = [&](StepIndex step) {
      return std::abs(step.value - question_.shown.value);
    };
    for (const Relative& relative : question_.history.relatives)
      if (const StepIndex step = std::clamp(question_.shown, relative.first, relative.last);
          relative.name.startsWith("linalg.") && (!nearest || distance(step) < distance(*nearest)))
        nearest = step;
    const StepIndex step = nearest.value_or(question_.shown);
    OpList loops;
    for (mlir::Operation* op : relativesAt(step)) {
      while (op && !mlir::isa<mlir::linalg::LinalgOp>(op))
        op = op->getParentOp();
      if (op && op->getNumRegions() == 1)
        loops.insert(op);
    }
    if (loops.empty())
      return;
    // A fill only prepares another op, whose figure says so.
    if (!llvm::all_of(loops, llvm::IsaPred<mlir::linalg::FillOp>))
      loops.remove_if(llvm::IsaPred<mlir::linalg::FillOp>);
    mlir::AsmState names(snapshotAt(step)->module(), snapshotAt(step)->printingFlags());
    for (mlir::Operation* op : loops.getArrayRef().take_front(mostFiguresOfStage))
      add(loweringFigureOf(op, names), op, step);
  }

  const protocol::AskFigures& question_;
  const Recording& recording_;
  const std::function<Result<Snapshot>(const Snapshot&)>& parse_;
  std::map<StepIndex, std::optional<Snapshot>> snapshots_;
  QList<Figure> figures_;
};

} // namespace

QList<Figure> figuresOf(const protocol::AskFigures& question, const Recording& recording,
                        const std::function<Result<Snapshot>(const Snapshot&)>& parse) {
  return Explainer(question, recording, parse).explain();
}

} // namespace passlens
