#include "core/engine/watch/work.h"

#include "core/engine/qt_strings.h"
#include "core/engine/record/op_tracker.h"
#include "core/protocol/process.h"

#include <llvm/ADT/MapVector.h>

#include <map>
#include <thread>
#include <unistd.h>

namespace passlens {
namespace {

struct AllWork {
  std::mutex mutex;
  std::vector<ThreadWork*> threads;
  llvm::MapVector<std::pair<const void*, const void*>, Attempt> applied;
  std::atomic<const Lineage*> lineage = nullptr;
};

/// Never destroyed, since threads may outlive the statics.
AllWork& allWork() {
  static auto* all = new AllWork;
  return *all;
}

thread_local ThreadWork* workOfThread = nullptr;

void report(int descriptor, const ThreadWork& work, const Attempt& attempt, bool isUnderWay) {
  const Lineage* lineage = allWork().lineage;
  const Subject subject =
      lineage ? lineage->subjectOf(OpTracker::originByAddress(attempt.op)) : Subject();
  const llvm::StringRef op = attempt.opName ? attempt.opName->getStringRef() : "";
  std::array<char, 2048> line{};
  const int length = std::snprintf(
      line.data(), line.size(), "%s%lld\t%d\t%d\t%d\t%d\t%d\t%.*s\t%.*s\n", protocol::workLine,
      work.tries, isUnderWay, static_cast<int>(attempt.kind), static_cast<int>(subject.op),
      subject.source.line, subject.source.column, std::min<int>(op.size(), 200), op.begin(),
      std::min<int>(attempt.debugName.size(), 1500), attempt.debugName.begin());
  std::ignore = write(descriptor, line.data(), length);
}

} // namespace

QString Attempt::patternName() const {
  return patternNameOf(kind, toQString(debugName), opNameOf(*opName));
}

ThreadWork& ThreadWork::here() {
  thread_local ThreadWork work;
  return work;
}

ThreadWork::ThreadWork() {
  const std::scoped_lock lock(allWork().mutex);
  allWork().threads.push_back(workOfThread = this);
}

ThreadWork::~ThreadWork() {
  const std::scoped_lock lock(allWork().mutex);
  std::erase(allWork().threads, std::exchange(workOfThread, nullptr));
}

void ThreadWork::noteApplied(const Attempt& attempt) {
  std::unique_lock own(mutex);
  const Attempt before = std::exchange(lastApplied, attempt);
  own.unlock();
  if ((before.opName && before.key() == attempt.key()) || !isCounted || !allWork().lineage)
    return;
  const std::scoped_lock lock(allWork().mutex);
  allWork().applied.insert({attempt.key(), attempt});
}

void beginPassWork(const Lineage& lineage) {
  const std::scoped_lock lock(allWork().mutex);
  allWork().lineage = &lineage;
  allWork().applied.clear();
  for (ThreadWork* work : allWork().threads) {
    const std::scoped_lock theirs(work->mutex);
    if (work->isCounted)
      work->lastApplied = {};
  }
}

QStringList endPassWork() {
  const std::scoped_lock lock(allWork().mutex);
  allWork().lineage = nullptr;
  QStringList names;
  for (const auto& [key, attempt] : allWork().applied.takeVector())
    names += attempt.patternName();
  names.removeDuplicates();
  names.sort();
  return names;
}

void reportOwnWork(int descriptor) {
  if (const ThreadWork* work = workOfThread)
    report(descriptor, *work, work->depth > 0 ? work->current : Attempt(), true);
}

void reportStuckWork(int descriptor) {
  std::map<const ThreadWork*, qint64> triesBefore;
  std::unique_lock lock(allWork().mutex);
  for (ThreadWork* work : allWork().threads) {
    const std::scoped_lock theirs(work->mutex);
    triesBefore[work] = work->tries;
  }
  lock.unlock();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  lock.lock();
  // A thread is stuck in one attempt, or keeps making new ones, or is busy outside any.
  for (ThreadWork* work : allWork().threads) {
    const std::scoped_lock theirs(work->mutex);
    if (!work->isCounted || work->drivers + work->depth == 0)
      continue;
    const bool goesOn = work->tries != triesBefore[work];
    return report(descriptor, *work,
                  goesOn            ? work->lastApplied
                  : work->depth > 0 ? work->current
                                    : Attempt(),
                  !goesOn);
  }
}

} // namespace passlens
