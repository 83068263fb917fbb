#include "core/recorder/snapshots/recorder.h"

#include <mlir/Pass/PassInstrumentation.h>

#include <future>

namespace passlens {

class Recorder::Instrumentation final : public mlir::PassInstrumentation {
public:
  explicit Instrumentation(Recorder& recorder) : recorder_(recorder) {}

  void runBeforePass(mlir::Pass* /*pass*/, mlir::Operation* op) override {
    if (isModule(op))
      recorder_.beginPass();
  }

  void runAfterPass(mlir::Pass* /*pass*/, mlir::Operation* op) override {
    if (isModule(op))
      recorder_.endPass(true);
  }

  void runAfterPassFailed(mlir::Pass* /*pass*/, mlir::Operation* op) override {
    if (isModule(op))
      recorder_.endPass(false);
  }

private:
  bool isModule(const mlir::Operation* op) const { return op == recorder_.module_->get(); }

  Recorder& recorder_;
};

Recorder::Recorder(SharedModule module, Recording& recording, Settings settings)
    : module_(std::move(module)), recording_(recording), settings_(std::move(settings)) {}

void Recorder::recordInput(const SourcePositions& positions, bool isValid) {
  tracker_.startFrom(lineage_.adoptInput(module_->get(), positions));
  latest_.hasSucceeded = isValid;
  addSnapshot();
}

void Recorder::attachTo(mlir::PassManager& manager) {
  manager.addInstrumentation(std::make_unique<Instrumentation>(*this));
}

void Recorder::recordAsOneStep(llvm::function_ref<bool()> run) {
  beginPass();
  endPass(run());
}

void Recorder::beginPass() {
  if (depth_++ > 0)
    return;
  startCollectingApplied();
  tracking_.emplace(tracker_, OpTracker::Scope::Threads::All);
}

void Recorder::endPass(bool hasSucceeded) {
  if (--depth_ > 0)
    return;
  tracking_.reset();
  latest_.index = latest_.index.next();
  latest_.hasSucceeded = hasSucceeded;
  latest_.applied = takeApplied();
  settings_.onPassEnded();
  if (isUntouched(module_->get(), addresses_)) {
    tracker_.startAgain();
  } else {
    addresses_.clear();
    TracedOps ops = tracker_.trace(module_->get());
    lineage_.addStep(ops, latest_.index);
    tracker_.startFrom(ops);
  }
  addSnapshot();
}

void Recorder::addSnapshot() {
  const int opsBefore = std::exchange(latest_.counts, lineage_.countOps()).total;
  const int ops = latest_.counts.total;
  const auto previous = latest_.index.value > 0 ? std::optional(recording_.latest()) : std::nullopt;
  // A replay needs the order of uses, which takes time to copy.
  const bool isBase = !previous || recording_.isLarge(ops);
  Snapshot snapshot =
      addresses_.empty() ? takeSnapshot(isBase ? UseOrder::Kept : UseOrder::Any) : *previous;
  latest_.toPrevious = !previous || ops != opsBefore ? Similarity::Different
                       : snapshot.owner == previous->owner
                           ? Similarity::Identical
                           : compareIr(snapshot.module(), previous->module());
  if (latest_.toPrevious == Similarity::Identical)
    snapshot.owner = previous->owner;
  snapshot.isValid = latest_.hasSucceeded;
  snapshot.nextId = lineage_.count();
  latest_.fingerprint = snapshot.fingerprint;
  recording_.add(std::move(snapshot), ops, isBase);
}

Snapshot Recorder::takeSnapshot(UseOrder order) {
  const mlir::ModuleOp module = module_->get();
  const bool isLast = isLastStep_ || !latest_.hasSucceeded;
  auto hashing = std::async(std::launch::async, [&] {
    if (!isLast)
      addresses_ = addressFingerprintOf(module);
    return fingerprinter_.fingerprintOf(module);
  });
  // The fingerprint reads no location, so the module itself can be stamped meanwhile.
  SharedModule kept = isLast ? module_ : sharedModule(cloneOf(module, order));
  lineage_.stamp(kept->get());
  return {.owner = std::move(kept),
          .externalResources = settings_.externalResources,
          .fingerprint = hashing.get()};
}

} // namespace passlens
