#include "core/engine/queries/explain.h"

#include "core/engine/figures/copy_figure.h"
#include "core/engine/math/math.h"
#include "core/engine/queries/buffers.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace passlens {
namespace {

/// The figures are capped, since a constant can have thousands of related ops.
constexpr size_t mostFiguresOfStage = 12;

class Explainer {
public:
  Explainer(const protocol::AskFigures& question, const StepStore& steps,
            const std::function<Result<Snapshot>(const Snapshot&)>& parse)
      : question_(question), steps_(steps), parse_(parse) {}

  QList<Figure> explain() {
    explainValidation();
    for (const PassFigures& figures :
         {decompositionFigures, padFoldingFigures, approximationFigures})
      explain(figures);
    explainLoops();
    explainBuffers();
    std::ranges::stable_sort(figures_, {}, &Figure::step);
    return figures_;
  }

private:
  /// Returns the step's parsed IR, which need not verify, or null if it has none.
  const Snapshot* parsedAt(StepIndex step) {
    const auto [entry, isNew] = snapshots_.try_emplace(step);
    if (const auto recorded = isNew ? steps_.snapshotOf(step) : std::nullopt)
      if (const auto parsed = parse_(*recorded))
        entry->second = *parsed;
    return entry->second ? &*entry->second : nullptr;
  }

  /// Returns null unless the step has IR that verifies.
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
      if (hasValidationFigure(op) && figures_.size() < 2)
        if (const Figure figure = validationFigureOf(op, snapshotAt({}) != nullptr,
                                                     question_.target, steps_.lineage());
            snapshotAt({}) || !figure.blocks.isEmpty())
          add(figure, op, {});
  }

  void add(Figure figure, mlir::Operation* op, StepIndex step) {
    figure.op = Lineage::idOf(op);
    figure.step = step;
    figures_ += figure;
  }

  OpList gather(const PassFigures& kind, StepIndex step) {
    OpList found;
    for (mlir::Operation* op : relativesAt(step))
      kind.gather(op, found);
    return found;
  }

  void explain(const PassFigures& kind) {
    const Plan& plan = question_.plan;
    for (StepIndex step{1}; step <= question_.step && step.value < plan.size();
         step = step.next()) {
      if (plan[step.value].name != kind.pass)
        continue;
      const OpList found = gather(kind, step.previous());
      for (mlir::Operation* op : found.getArrayRef().take_front(mostFiguresOfStage)) {
        // A rewritten rank-reducing slice may keep its id, so a change counts as a rewrite too.
        const OpId id = Lineage::idOf(op);
        const bool isGone = steps_.lineage().lifetimeOf(id).goneIn == step ||
                            (mlir::isa<mlir::tensor::ExtractSliceOp>(op) &&
                             steps_.changesOf(step).changed.contains(id));
        add(kind.draw(op, {plan[step.value], step, isGone && snapshotAt(step)}), op, step);
      }
    }
    if (std::ranges::count(plan, QString(kind.pass), &PassSpec::name) > 0)
      return;
    if (const OpList found = gather(kind, question_.shown); !found.empty()) {
      Figure figure{kind.stage, "No " + QString(kind.stage).replace('-', ' ')};
      figure.say(QString("It was left alone: the pipeline has no %1.").arg(kind.pass));
      add(figure, found.front(), question_.shown);
    }
  }

  /// Draws the related linalg ops of the step on show, or else of the nearest step that has any.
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

  /// Returns the allocations and copies that a step made, by the ops that they were made for.
  std::map<OpId, QList<BufferOp>> buffersMadeIn(StepIndex step) {
    std::map<OpId, QList<BufferOp>> made;
    for (mlir::Operation* op : relativesAt(step)) {
      const OpLifetime life = steps_.lineage().lifetimeOf(Lineage::idOf(op));
      // A buffer that is only built again, with another type or in another place, is not new.
      if (const auto buffer = bufferOpOf(op);
          buffer && life.bornIn == step && !life.parents.empty() &&
          steps_.lineage().lifetimeOf(life.parents.front()).name != life.name)
        made[life.parents.front()] += *buffer;
    }
    return made;
  }

  void explainBuffers() {
    static const QStringList names{"memref.alloc", "memref.alloca", "memref.copy", "linalg.copy",
                                   "bufferization.clone"};
    const auto isTensor = llvm::IsaPred<mlir::TensorType>;
    const auto usesMemref = [](mlir::Operation* op) {
      return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::BaseMemRefType>);
    };
    const qsizetype countBefore = figures_.size();
    std::optional<std::pair<mlir::Operation*, StepIndex>> spared;
    for (StepIndex step{1}; step <= question_.step && step.value < question_.plan.size();
         step = step.next()) {
      const PassSpec& pass = question_.plan[step.value];
      const bool isOneShot = pass.name == "one-shot-bufferize";
      const bool isScript = pass.name == "transform-interpreter";
      const auto isNewBuffer = [&](const Relative& relative) {
        return relative.first == step && names.contains(relative.name);
      };
      if ((!isOneShot && !isScript &&
           std::ranges::none_of(question_.history.relatives, isNewBuffer)) ||
          !snapshotAt(step) || !snapshotAt(step.previous()))
        continue;
      std::map<OpId, QList<BufferOp>> made = buffersMadeIn(step);
      const bool ranHere = !steps_.snapshotOf(step)->transcript;
      const bool hasReasons = isOneShot || (ranHere && isScript);
      const bool bufferizes =
          isOneShot || (isScript && llvm::any_of(relativesAt(step), usesMemref));
      CopyExplainer explainer(snapshotAt(step.previous())->module(), pass, ranHere,
                              steps_.lineage());
      CopyExplainer ofInput(snapshotAt({}) ? snapshotAt({})->module() : nullptr, pass, true,
                            steps_.lineage());
      for (size_t count = 0; mlir::Operation* op : relativesAt(step.previous())) {
        const QList<BufferOp>& own = made[Lineage::idOf(op)];
        if (!own.isEmpty() && count++ < mostFiguresOfStage)
          add(hasReasons ? explainer.figureOf(op, own, ofInput) : buffersFigureOf(pass.name, own),
              op, step);
        if (bufferizes && (llvm::any_of(op->getOperandTypes(), isTensor) ||
                           llvm::any_of(op->getResultTypes(), isTensor)))
          spared = {op, step};
      }
    }
    if (spared && figures_.size() == countBefore)
      add(noCopyFigure(), spared->first, spared->second);
  }

  const protocol::AskFigures& question_;
  const StepStore& steps_;
  const std::function<Result<Snapshot>(const Snapshot&)>& parse_;
  std::map<StepIndex, std::optional<Snapshot>> snapshots_;
  QList<Figure> figures_;
};

} // namespace

QList<Figure> figuresOf(const protocol::AskFigures& question, const StepStore& steps,
                        const std::function<Result<Snapshot>(const Snapshot&)>& parse) {
  return Explainer(question, steps, parse).explain();
}

} // namespace passlens
