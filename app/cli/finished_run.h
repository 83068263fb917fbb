#pragma once

#include "app/cli/request.h"

namespace passlens::cli {

/// A run that is over.
struct FinishedRun {
  Source source;
  std::shared_ptr<Session> session;
  /// Lists every file that the request reads.
  QStringList inputs;

  const RunConfig& config() const { return session->config(); }
  const Step& last() const { return session->steps().last(); }
  /// Returns 0 on success, 1 if a step failed, or 3 if a step killed the engine.
  int exitCode() const;

  /// Makes the error for a line without an op, in the file or in the last step's export.
  Error noOpOn(int line, bool isOfExport = false) const;

  template <class Question>
  Result<typename Question::Answer> ask(const Question& question) const {
    return waitFor(session->ask(question));
  }
};

/// Reads the file and runs the pipeline up to `--at`. There is at least one step. A request
/// that would write over one of its own inputs is refused first.
Result<FinishedRun> runToEnd(const Request& request);

/// Enters the run's last step to list its rewrites. The session is null if the step is no pass.
Result<FinishedRun> enterLastStep(const FinishedRun& run);

} // namespace passlens::cli
