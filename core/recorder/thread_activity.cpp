#include "core/recorder/thread_activity.h"

#include <llvm/ADT/MapVector.h>

#include <map>

namespace passlens {
namespace {

struct AllThreads {
  std::mutex mutex;
  std::vector<ThreadActivity*> threads;
  llvm::MapVector<Attempt::Key, Attempt> applied;
};

/// The registry is never destroyed, since threads may outlive static objects.
AllThreads& allThreads() {
  static auto* all = new AllThreads;
  return *all;
}

} // namespace

ThreadActivity& ThreadActivity::here() {
  thread_local ThreadActivity activity;
  return activity;
}

ThreadActivity::ThreadActivity() {
  const std::scoped_lock lock(allThreads().mutex);
  allThreads().threads.push_back(this);
}

ThreadActivity::~ThreadActivity() {
  const std::scoped_lock lock(allThreads().mutex);
  llvm::erase(allThreads().threads, this);
}

void ThreadActivity::noteApplied(const Attempt& attempt) {
  std::unique_lock own(mutex);
  const Attempt before = std::exchange(lastApplied, attempt);
  own.unlock();
  if ((before.opName && before.key() == attempt.key()) || !isPartOfRun)
    return;
  const std::scoped_lock lock(allThreads().mutex);
  allThreads().applied.insert({attempt.key(), attempt});
}

void AttemptMark::begin(const Attempt& attempt) {
  if (thread_.depth == 0 && thread_.onAttempt)
    thread_.onAttempt(&attempt);
  const std::scoped_lock lock(thread_.mutex);
  outer_ = std::exchange(thread_.current, attempt);
  thread_.tries += thread_.depth++ == 0 ? 1 : 0;
  isOpen_ = true;
}

void AttemptMark::end(bool hasApplied) {
  if (!std::exchange(isOpen_, false))
    return;
  std::unique_lock lock(thread_.mutex);
  const Attempt ended = std::exchange(thread_.current, outer_);
  --thread_.depth;
  lock.unlock();
  if (thread_.depth == 0 && thread_.onAttempt)
    thread_.onAttempt(nullptr);
  if (thread_.depth == 0 && hasApplied)
    thread_.noteApplied(ended);
}

TransformMark::TransformMark(const Attempt& attempt) {
  const std::scoped_lock lock(thread_.mutex);
  outer_ = std::exchange(thread_.transform, attempt);
  ++thread_.tries;
}

TransformMark::~TransformMark() {
  const std::scoped_lock lock(thread_.mutex);
  thread_.transform = outer_;
}

void startCollectingApplied() {
  const std::scoped_lock lock(allThreads().mutex);
  allThreads().applied.clear();
  for (ThreadActivity* thread : allThreads().threads) {
    const std::scoped_lock theirs(thread->mutex);
    if (thread->isPartOfRun)
      thread->lastApplied = {};
  }
}

std::vector<Attempt> takeApplied() {
  const std::scoped_lock lock(allThreads().mutex);
  std::vector<Attempt> applied;
  for (const auto& [key, attempt] : allThreads().applied.takeVector())
    applied.push_back(attempt);
  return applied;
}

std::optional<Stall> stallOf(std::thread::id crashed) {
  const std::scoped_lock lock(allThreads().mutex);
  for (const ThreadActivity* thread : allThreads().threads)
    if (thread->id == crashed)
      return Stall{thread, thread->depth > 0 ? thread->current : thread->transform, thread->tries,
                   true};
  return std::nullopt;
}

std::optional<Stall> findStall() {
  std::map<const ThreadActivity*, int64_t> triesBefore;
  std::unique_lock lock(allThreads().mutex);
  for (ThreadActivity* thread : allThreads().threads) {
    const std::scoped_lock theirs(thread->mutex);
    triesBefore[thread] = thread->tries;
  }
  lock.unlock();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  lock.lock();
  // A thread is stuck in one attempt, or keeps making new ones, or is busy outside any.
  for (ThreadActivity* thread : allThreads().threads) {
    const std::scoped_lock theirs(thread->mutex);
    if (!thread->isPartOfRun || (thread->drivers + thread->depth == 0 && !thread->transform.opName))
      continue;
    if (thread->tries != triesBefore[thread])
      return Stall{thread, thread->lastApplied, thread->tries, false};
    return Stall{thread, thread->depth > 0 ? thread->current : thread->transform, thread->tries,
                 true};
  }
  return std::nullopt;
}

} // namespace passlens
