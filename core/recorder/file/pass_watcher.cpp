// MLIR takes each function through a stretch of passes, on many threads, before the next. So each
// run of a pass is written by itself, with its place in the pipeline, and the reader sorts the runs
// into steps. The passes that are running form a tree, which is found through their ops.

#include "core/recorder/file/pass_watcher.h"

#include "core/recorder/file/pass_stretch.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassInstrumentation.h>

#include <unistd.h>

namespace passlens {
namespace {

using Role = plrec::PassRun::Role;

int64_t nanosecondsNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Writes a number so that texts sort as the numbers do.
std::string sortable(int number) {
  const std::string digits = std::to_string(number);
  return static_cast<char>('0' + digits.size()) + digits;
}

struct WatchedContext {
  bool hasTries = false;
};

/// The passes on one op, through any number of pass managers.
struct Compilation {
  int64_t key = (int64_t{getpid()} << 40) ^ nanosecondsNow();
  std::weak_ptr<WatchedContext> context;
  KnownOps ops;
  /// The fingerprint is from when the last pass ended.
  AddressFingerprint fingerprint;
  int passCount = 0;
};

struct RunningPass {
  /// It is null for a pass that only counts as part of the pass around it.
  std::shared_ptr<Compilation> compilation;
  RunningPass* parent = nullptr;
  std::thread::id thread = std::this_thread::get_id();
  mlir::Operation* op = nullptr;
  std::string name;
  std::string options;
  std::string order;
  std::string instance = "#";
  std::vector<plrec::Text> nesting;
  /// An adaptor is MLIR's pass that runs a nested pipeline on each op in its own.
  bool isAdaptor = false;
  /// An adaptor has the index of each inner op, and the number of passes that it has had.
  llvm::DenseMap<mlir::Operation*, std::pair<int, int>> inner;
  int innerPassCount = 0;
  bool lacksRewrites = false;
  int64_t start = 0;
  /// The time of recording the passes that this one ran.
  int64_t overhead = 0;
  std::unique_ptr<PassStretch> stretch;
};

class PassTree {
public:
  /// The tree is never destroyed, since threads may outlive static objects.
  static PassTree& get() {
    static auto* tree = new PassTree;
    return *tree;
  }

  void begin(mlir::Pass& pass, mlir::Operation* op);
  void end(mlir::Operation* op, bool hasFailed);

  std::recursive_mutex mutex;
  llvm::DenseSet<mlir::PassManager*> managers;

private:
  PassTree() {
    onIsolatedOpMade = [](mlir::Operation* op) {
      const std::scoped_lock lock(get().mutex);
      get().compilations_.erase(op);
    };
  }

  RunningPass* innermostAround(mlir::Operation* op) const;
  void place(RunningPass& pass, RunningPass* parent);
  std::shared_ptr<Compilation> compilationOf(mlir::Operation* root);
  std::shared_ptr<WatchedContext> watched(mlir::MLIRContext& context);
  void catchUp(Compilation& compilation, mlir::Operation* root, bool followsAdaptor);
  void openStretch(RunningPass& pass);
  void closeStretch(RunningPass& pass, Role role, bool hasFailed, int64_t end);

  RecordingOutput& output_ = *RecordingOutput::get();
  llvm::DenseMap<mlir::Operation*, std::vector<std::unique_ptr<RunningPass>>> running_;
  llvm::DenseMap<mlir::Operation*, std::shared_ptr<Compilation>> compilations_;
  llvm::DenseMap<mlir::MLIRContext*, std::weak_ptr<WatchedContext>> contexts_;
};

RunningPass* PassTree::innermostAround(mlir::Operation* op) const {
  for (; op; op = op->getParentOp())
    if (const auto passes = running_.find(op); passes != running_.end())
      return passes->second.back().get();
  return nullptr;
}

std::shared_ptr<WatchedContext> PassTree::watched(mlir::MLIRContext& context) {
  if (auto known = contexts_[&context].lock())
    return known;
  auto made = std::make_shared<WatchedContext>();
  made->hasTries = hasHooks || PassStretch::listenToActions(context);
  // A handler lives as long as its context, whose address may then go to another.
  context.getDiagEngine().registerHandler([made](mlir::Diagnostic&) { return mlir::failure(); });
  contexts_[&context] = made;
  for (auto entry = compilations_.begin(); entry != compilations_.end(); ++entry)
    if (entry->second->context.expired())
      compilations_.erase(entry);
  return made;
}

std::shared_ptr<Compilation> PassTree::compilationOf(mlir::Operation* root) {
  const std::shared_ptr<WatchedContext> context = watched(*root->getContext());
  std::shared_ptr<Compilation>& known = compilations_[root];
  if (known && known->context.lock() == context) {
    if (isUntouched(root, known->fingerprint))
      return known;
    // Without hooks, this may be another module that was given the address.
    if (hasHooks) {
      catchUp(*known, root, /*followsAdaptor=*/false);
      return known;
    }
  }
  known = std::make_shared<Compilation>();
  known->context = context;
  TracedOps ops = untracedOpsOf(root);
  known->ops.update(*known->ops.startFrom(nullptr), ops);
  RecordStorage storage;
  output_.write(plrec::Compilation{
      known->key, LLVM_VERSION_STRING, hasHooks, context->hasTries,
      captureIr(ops, root->getParentOp() != nullptr, known->ops, nullptr, storage)});
  known->fingerprint = addressFingerprintOf(root);
  return known;
}

void PassTree::catchUp(Compilation& compilation, mlir::Operation* root, bool followsAdaptor) {
  const auto start = compilation.ops.startFrom(nullptr);
  TracedOps ops = start->tracker().trace(root, /*wasWatched=*/false);
  const bool hasSameOps =
      ops.size() == compilation.ops.size() &&
      llvm::none_of(ops, [](const TracedOp& op) { return op.id == OpId::None; });
  compilation.ops.update(*start, ops);
  RecordStorage storage;
  plrec::PassRun run;
  run.compilation = compilation.key;
  run.order = storage.keep(sortable(compilation.passCount++) + " /" + sortable(0));
  run.role = followsAdaptor && hasSameOps ? Role::Restatement : Role::Outside;
  run.after = captureIr(ops, root->getParentOp() != nullptr, compilation.ops, nullptr, storage);
  output_.write(run);
}

void PassTree::place(RunningPass& pass, RunningPass* parent) {
  if (!parent) {
    // A pass may run others on a copy of some IR, which is its own business.
    if (PassStretch::isOpenOnThisThread())
      return;
    pass.compilation = compilationOf(pass.op);
    pass.order = sortable(pass.compilation->passCount++);
  } else if (!parent->compilation) {
    return;
  } else if (const auto inner = parent->inner.find(pass.op); inner != parent->inner.end()) {
    pass.nesting = parent->nesting;
    pass.nesting.emplace_back(pass.op->getName().getStringRef());
    pass.order =
        parent->order + std::string(pass.nesting.back()) + ' ' + sortable(inner->second.second++);
    pass.instance = parent->instance + sortable(inner->second.first);
  } else if (parent->op == pass.op && parent->thread == pass.thread && parent->stretch) {
    closeStretch(*parent, Role::PassSoFar, false, 0);
    pass.nesting = parent->nesting;
    pass.order = parent->order + sortable(parent->innerPassCount++);
    pass.instance = parent->instance;
  } else {
    // The inliner, for one, runs passes on each function again and again between its own changes.
    parent->lacksRewrites |= parent->thread != pass.thread;
    return;
  }
  pass.parent = parent;
  if (parent)
    pass.compilation = parent->compilation;
  // Two ops may be given different passes at one place.
  pass.order += ' ' + llvm::utohexstr(plrec::checksumOf(pass.name + pass.options)) + '/';
}

void PassTree::openStretch(RunningPass& pass) {
  pass.stretch = std::make_unique<PassStretch>(
      PassStretch::Subject{pass.op, pass.compilation->key,
                           !pass.nesting.empty() || pass.op->getParentOp(),
                           pass.order + sortable(pass.innerPassCount), pass.instance, pass.name},
      pass.compilation->ops, mutex);
}

void PassTree::closeStretch(RunningPass& pass, Role role, bool hasFailed, int64_t end) {
  const std::string order = pass.order + sortable(pass.innerPassCount++);
  plrec::PassRun run{pass.compilation->key,
                     order,
                     pass.instance,
                     OpId::None,
                     role,
                     pass.name,
                     pass.options,
                     pass.nesting,
                     hasFailed,
                     pass.lacksRewrites,
                     pass.start,
                     role == Role::Pass ? end - pass.start - pass.overhead : 0,
                     {},
                     {},
                     {},
                     {}};
  pass.stretch->finish(run);
  if (role == Role::Pass || run.after.size > 0 || run.rewrites.size > 0 || !run.messages.empty())
    output_.write(run);
  pass.stretch.reset();
}

void chargeOverhead(RunningPass* pass, int64_t since) {
  for (; pass && pass->thread == std::this_thread::get_id(); pass = pass->parent)
    pass->overhead += nanosecondsNow() - since;
}

void PassTree::begin(mlir::Pass& pass, mlir::Operation* op) {
  const int64_t entered = nanosecondsNow();
  auto begun = std::make_unique<RunningPass>();
  begun->op = op;
  begun->isAdaptor = pass.getName().ends_with("OpToOpPassAdaptor");
  if (!begun->isAdaptor) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    pass.printAsTextualPipeline(stream);
    begun->name = pass.getArgument().empty() ? pass.getName() : pass.getArgument();
    if (!pass.getArgument().empty())
      begun->options = llvm::StringRef(text).split('{').second.rsplit('}').first.trim();
  }
  place(*begun, innermostAround(op));
  if (begun->compilation && begun->isAdaptor)
    for (mlir::Region& region : op->getRegions())
      for (mlir::Operation& inner : region.getOps())
        begun->inner.try_emplace(&inner, begun->inner.size(), 0);
  else if (begun->compilation)
    openStretch(*begun);
  chargeOverhead(begun->parent, entered);
  running_[op].emplace_back(std::move(begun))->start = nanosecondsNow();
}

void PassTree::end(mlir::Operation* op, bool hasFailed) {
  const int64_t entered = nanosecondsNow();
  const auto passes = running_.find(op);
  const std::unique_ptr<RunningPass> pass = std::move(passes->second.back());
  passes->second.pop_back();
  if (passes->second.empty())
    running_.erase(passes);
  if (!pass->compilation)
    return;
  if (pass->stretch)
    closeStretch(*pass, Role::Pass, hasFailed, entered);
  if (pass->parent && !pass->parent->isAdaptor)
    openStretch(*pass->parent);
  chargeOverhead(pass->parent, entered);
  if (pass->parent)
    return;
  if (hasFailed)
    return void(compilations_.erase(op));
  if (pass->isAdaptor && !isUntouched(op, pass->compilation->fingerprint))
    catchUp(*pass->compilation, op, /*followsAdaptor=*/true);
  pass->compilation->fingerprint = addressFingerprintOf(op);
}

class Instrumentation final : public mlir::PassInstrumentation {
public:
  explicit Instrumentation(mlir::PassManager& manager) : manager_(manager) {}
  ~Instrumentation() override {
    const std::scoped_lock lock(tree_.mutex);
    tree_.managers.erase(&manager_);
  }

  void runBeforePass(mlir::Pass* pass, mlir::Operation* op) override {
    const std::scoped_lock lock(tree_.mutex);
    tree_.begin(*pass, op);
  }
  void runAfterPass(mlir::Pass* /*pass*/, mlir::Operation* op) override {
    const std::scoped_lock lock(tree_.mutex);
    tree_.end(op, false);
  }
  void runAfterPassFailed(mlir::Pass* /*pass*/, mlir::Operation* op) override {
    const std::scoped_lock lock(tree_.mutex);
    tree_.end(op, true);
  }

private:
  mlir::PassManager& manager_;
  PassTree& tree_ = PassTree::get();
};

} // namespace

void watchPassesOf(mlir::PassManager& manager) {
  PassTree& tree = PassTree::get();
  std::unique_lock lock(tree.mutex);
  const bool isNew = tree.managers.insert(&manager).second;
  lock.unlock();
  if (isNew)
    manager.addInstrumentation(std::make_unique<Instrumentation>(manager));
}

} // namespace passlens
