#include "core/engine/print/listing.h"

#include "core/engine/print/stencils.h"
#include "core/engine/qt_strings.h"

#include <future>

namespace passlens {

namespace {

/// On another thread, unless the context has no locks.
auto beside(mlir::ModuleOp module, auto work) {
  return std::async(module.getContext()->isMultithreadingEnabled() ? std::launch::async
                                                                   : std::launch::deferred,
                    std::move(work));
}

/// What can be done while the values are numbered.
struct Groundwork {
  Repeats repeats;
  Skeleton skeleton;
};

/// A model is mostly the same few ops over and over, and MLIR need print each of them only once.
/// Nothing if that would not pay.
std::optional<Groundwork> groundworkFor(const Snapshot& snapshot, ConstantTexts& constants) {
  constexpr qint64 fewestRepeatedOps = 2000;
  // An op that is copied, printed and renamed takes as long as this many save.
  constexpr qint64 costOfOtherOp = 8;
  auto repeats = snapshot.isValid ? repeatsIn(snapshot.module()) : std::nullopt;
  if (!repeats ||
      repeats->repeatedOps < std::max(fewestRepeatedOps, costOfOtherOp * repeats->otherOps))
    return std::nullopt;
  auto skeleton = skeletonOf(*repeats, snapshot.printingFlags(), constants);
  if (!skeleton)
    return std::nullopt;
  return Groundwork{std::move(*repeats), std::move(*skeleton)};
}

struct Gathered {
  /// Parents before children, and without their lines.
  QList<ListedOp> ops;
  /// Those that the short form of their parent names on its own line.
  std::vector<bool> isPayload;
};

Gathered gather(mlir::ModuleOp module, const Lineage& lineage, qint64 likelyCount) {
  Gathered gathered;
  gathered.ops.reserve(likelyCount);
  llvm::DenseMap<mlir::OperationName, QString> names;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const auto [name, isNew] = names.try_emplace(op->getName());
    if (isNew)
      name->second = opNameOf(op);
    const Subject subject = lineage.subjectOf(op);
    gathered.ops += {subject.op, name->second, 0, subject.source, lineage.forebearsOf(subject.op)};
    gathered.isPayload.push_back(op != module && op->getNextNode() &&
                                 llvm::is_contained({"linalg.reduce", "linalg.map"},
                                                    op->getParentOp()->getName().getStringRef()));
  });
  return gathered;
}

} // namespace

Listing listingOf(const Snapshot& snapshot, const Lineage& lineage, ConstantTexts& constants) {
  const mlir::ModuleOp module = snapshot.module();
  auto numbering =
      beside(module, [&] { return std::make_unique<Naming>(module, snapshot.printingFlags()); });
  const auto groundwork = groundworkFor(snapshot, constants);
  auto gathering = beside(module, [&] {
    return gather(module, lineage,
                  groundwork ? groundwork->repeats.repeatedOps + groundwork->repeats.otherOps : 0);
  });
  const std::unique_ptr<Naming> naming = numbering.get();
  auto quick = groundwork
                   ? stencilled(groundwork->repeats, groundwork->skeleton, *naming, constants)
                   : std::nullopt;
  const Printout printout = quick ? std::move(*quick) : printoutOf(module, *naming, constants);

  auto [ops, isPayload] = gathering.get();
  for (int latest = 0; auto [op, line, sharesLine] : llvm::zip(ops, printout.lines, isPayload)) {
    latest = line > 0 ? line : latest;
    op.line = line > 0 || sharesLine ? latest : 0;
  }
  ops.removeIf([](const ListedOp& op) { return op.line == 0; });
  if (!std::ranges::is_sorted(ops, {}, &ListedOp::line))
    std::ranges::stable_sort(ops, {}, &ListedOp::line);
  return {withShortLines(printout.text), std::move(ops)};
}

} // namespace passlens
