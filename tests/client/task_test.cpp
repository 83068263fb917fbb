#include "core/client/async/task.h"
#include "tests/support/events.h"

#include <QScopeGuard>
#include <QSemaphore>
#include <gmock/gmock.h>

namespace passlens::test {
namespace {

Task<int> doubled(QFuture<int> future) {
  co_return 2 * co_await future;
}

Task<> noteEach(QFuture<int> future, QStringList& notes) {
  const auto unwound = qScopeGuard([&] { notes += "unwound"; });
  notes += QString::number(co_await doubled(future));
}

Task<> cancelOwnJob(Job& job, QStringList& notes) {
  co_await delay(0);
  job.cancel();
  notes += "went on";
  co_await noteEach({}, notes);
  notes += "waited again";
}

Task<int> after(int milliseconds) {
  co_await delay(milliseconds);
  co_return milliseconds;
}

} // namespace

TEST(Task, GoesOnFromTheEventLoopOnceItsFutureIsFulfilled) {
  QPromise<int> promise;
  QStringList notes;
  Job job;
  job.start(noteEach(promise.future(), notes));
  fulfil(promise, 21);
  EXPECT_TRUE(notes.isEmpty());
  ASSERT_TRUE(eventually([&] { return !job.isRunning(); }));
  EXPECT_EQ(notes.join(','), "42,unwound");
}

TEST(Task, CancellingUnwindsItAndCancelsTheFutureThatItAwaits) {
  QPromise<int> promise;
  QStringList notes;
  Job job;
  job.start(noteEach(promise.future(), notes), [] { ADD_FAILURE(); });
  job.cancel();
  EXPECT_TRUE(promise.isCanceled());
  fulfil(promise, 21);
  waitFor(delay(0));
  EXPECT_EQ(notes.join(','), "unwound");
}

TEST(Task, OneThatCancelsItsOwnJobStartsNothingNew) {
  QStringList notes;
  Job job;
  job.start(cancelOwnJob(job, notes));
  ASSERT_TRUE(eventually([&] { return !notes.isEmpty(); }));
  EXPECT_EQ(notes.join(','), "went on");
}

TEST(Task, BackgroundWorkThatIsCancelledWhileItWaitsNeverStarts) {
  QSemaphore gate;
  const int threads = backgroundPool().maxThreadCount();
  for (int thread = 0; thread < threads; ++thread)
    backgroundPool().start([&] { gate.acquire(); });
  std::atomic<bool> hasStarted = false;
  Job().start(inBackground([&] { return hasStarted = true; }));
  gate.release(threads);
  backgroundPool().waitForDone();
  EXPECT_FALSE(hasStarted);
}

TEST(Task, AllOfGivesResultsInTheOrderOfTheTasks) {
  std::vector<Task<int>> tasks;
  for (const int milliseconds : {20, 0, 10})
    tasks.push_back(after(milliseconds));
  EXPECT_THAT(waitFor(allOf(std::move(tasks))), testing::ElementsAre(20, 0, 10));
}

} // namespace passlens::test
