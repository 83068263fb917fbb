#pragma once

#include "app/cli/request.h"

namespace passlens::cli {

/// A run that is over.
struct FinishedRun {
  QString fileName;
  Source source;
  std::shared_ptr<Session> session;
  /// Every file that the request reads.
  QStringList inputs;

  const Step& last() const { return session->steps().last(); }
  /// 0, 1 if a step failed, or 3 if one killed the engine.
  int exitCode() const;

  /// For a line of the file, or of the export of the last step.
  Error noOpOn(int line, bool isOfExport = false) const;

  template <class Question>
  Result<typename Question::Answer> ask(const Question& question) const {
    return waitFor<typename Question::Answer>(
        [&](const auto& reply) { session->ask(question, always, reply); });
  }
};

/// Reads the file and runs the pipeline up to `--at`. There is at least one step. A request
/// that would write over one of its own inputs is refused first.
Result<FinishedRun> runToEnd(const Request& request);

/// The rewrites of the run's last step. It has no session if that step is no pass.
Result<FinishedRun> enterLastStep(const FinishedRun& run);

} // namespace passlens::cli
