#pragma once

// A source is where a run's steps come from. To add one, write its opener in a file of this folder,
// declare it below, and put it into the table in step_source.cpp.

#include "core/engine/load/input.h"
#include "core/model/log/dumps.h"
#include "core/os/mapped_file.h"
#include "core/protocol/messages.h"
#include "core/recorder/snapshots/step_store.h"

namespace passlens {

using Send = std::function<void(protocol::FromEngine)>;

/// A request for a run, with what the openers have found out about its input so far.
class SourceRequest {
public:
  SourceRequest(protocol::Run request, Send sender)
      : run(std::move(request)), send(std::move(sender)) {}

  /// Maps a shared file, finds its dumps, and extracts the part that was asked for.
  Result<> prepare();
  /// Parses the input, once. A wrong pipeline is refused first, since parsing can be slow.
  Result<Input*> parse();
  /// Frees the input's text, for a source that needs only what MLIR has parsed.
  void releaseText();
  /// Plans the pipeline for `module`, which may be null, up to the last step requested.
  Result<Plan> planFor(mlir::MLIRContext& context, mlir::ModuleOp module) const;
  /// Tells the client what the input is.
  void announce(const SourceTraits& source);

  protocol::Run run;
  const RunConfig& config = run.config;
  const Send send;
  /// The mapping that `config.source` points into, if the input is a large file.
  std::shared_ptr<const MappedFile> mapped;
  Log log;
  InputInfo info;
  /// The plan that `parse` makes from the pipeline alone, before the module is known.
  Plan firstPlan;
  double parseMilliseconds = 0;
  /// Reports the progress of the query being answered, as a share from 0 to 1.
  std::function<void(double)> reportProgress = [](double) {};

private:
  /// The text that `log` points into.
  QByteArray whole_;
  std::optional<Input> parsed_;
};

/// Produces a run's steps. One thread calls `run`, while another may read the steps already sent.
class StepSource {
public:
  virtual ~StepSource() = default;

  /// Announces the input, and sends the plan and each step. An error says why there are no steps.
  virtual Result<> run() = 0;

  virtual const StepStore& passes() const = 0;
  /// Returns the steps that queries are about.
  virtual const StepStore& steps() const { return passes(); }
  /// Returns the last pass that has finished by `step`, which is an index into `steps()`.
  virtual StepIndex latestPassAt(StepIndex step) const { return step; }
  /// Returns false if a text is known not to be in what a step has replaced.
  virtual bool mayBring(StepIndex /*step*/, const QByteArray& /*text*/) const { return true; }
  /// Returns the ops of the input that an upgrade could not convert.
  virtual QList<Finding> obstacles() const { return {}; }
  /// Returns every try of a pattern, if the steps are rewrites.
  virtual QList<Rewrite> tries() const { return {}; }
  /// Returns the patterns that were tried in vain on an op, by a pass that another program ran.
  virtual Result<QList<Rewrite>> refusalsOf(OpId /*op*/, StepIndex /*pass*/) const {
    return Error{"another program ran this pass, so its patterns cannot be seen"};
  }
  /// Says why the latest snapshot that was asked for could not be made, if the source knows.
  virtual std::optional<Error> obstacle() const { return std::nullopt; }
};

/// An opener returns null for an input that it does not handle.
using OpenedSource = Result<std::unique_ptr<StepSource>>;

OpenedSource openRecording(SourceRequest& request);
OpenedSource openLog(SourceRequest& request);
OpenedSource openTool(SourceRequest& request);
OpenedSource openForeignText(SourceRequest& request);
OpenedSource openRewrites(SourceRequest& request);
OpenedSource openPasses(SourceRequest& request);

/// Tries each opener in turn. The request must outlive the source.
OpenedSource openSource(SourceRequest& request);

} // namespace passlens
