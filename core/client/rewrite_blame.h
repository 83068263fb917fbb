#pragma once

#include "core/client/executor.h"
#include "core/model/verdict.h"

#include <set>

namespace passlens {

/// Goes on from a pass that changes the result to the rewrite in it that does, by bisection.
/// Destroying it cancels it.
class RewriteBlame : public QObject {
public:
  using Judge = std::function<Agreement(const Execution&)>;
  /// Nothing if the pass does the harm by other means, or the IR half-way cannot be executed.
  using Done = std::function<void(std::optional<Rewrite>)>;

  RewriteBlame(const Session& passes, const Verdict& verdict, Executor& executor, RunSetup setup,
               Judge judge, Done done);

private:
  std::optional<int> nextToTry();
  void advance();

  std::shared_ptr<Session> inside_;
  OpId culprit_;
  Executor& executor_;
  RunSetup setup_;
  Judge judge_;
  Done done_;
  int good_ = 0;
  int bad_ = 0;
  std::set<int> unknown_;
};

} // namespace passlens
