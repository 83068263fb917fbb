// The part of Workbench that gives its state to a workspace, and takes it back.

#include "core/client/workbench.h"
#include "core/model/size_limits.h"

#include <QDir>
#include <QScopedValueRollback>

namespace passlens {

void Workbench::askWorkspace(const Wanted& wanted,
                             const std::function<void(const Workspace&)>& reply) {
  Workspace workspace{.fileName = document_.path() == "-" ? "stdin.mlir" : document_.fileName(),
                      .input = document_.source().bytes,
                      .loading = loadOptions_,
                      .pipeline = pipeline_,
                      .baseline = baseline_,
                      .omissions = omissions_,
                      .target = targetChoice_,
                      .setup = trials_.setup(),
                      .step = currentPass(),
                      .rewrite = isInside_ ? std::optional(current()) : std::nullopt,
                      .selection = {selection_.source()},
                      .breakpoint = breakpoint_};
  // A mapped file may be let go of before the workspace is written.
  if (document_.source().mapped && workspace.input.size() <= most::workspaceBytes)
    workspace.input.detach();
  const Pick pick = selection_.lastPick();
  if (isInside_ || pick.ops.isEmpty())
    return reply(workspace);
  // Ids belong to one run, and a line of a step's text does not. The reply keeps the run alive.
  passes_.session->ask(
      protocol::AskListing{pick.step}, wanted,
      [workspace, pick, reply, kept = passes_.session](const Result<Listing>& listing) mutable {
        if (const ListedOp* op = listing ? OpFinder(*listing).find(pick.ops.first()) : nullptr)
          workspace.selection = {op->source, pick.step, op->line};
        reply(workspace);
      });
}

void Workbench::openWorkspace(const Workspace& workspace, const QString& folder) {
  const QScopedValueRollback opening(opening_, &workspace);
  document_.openOrAdopt(QDir(folder).filePath(workspace.fileName), workspace.input);
}

void Workbench::takeWorkspace(const Workspace& workspace) {
  if (!beforeWorkspace_)
    beforeWorkspace_ = {.loading = loadOptions_,
                        .pipeline = pipelineBeforeReproducer_.value_or(pipeline_),
                        .baseline = baseline_};
  loadOptions_ = workspace.loading;
  pipeline_ = workspace.pipeline;
  pipelineBeforeReproducer_.reset();
  omissions_ = workspace.omissions;
  targetChoice_ = workspace.target;
  passes_.place = workspace.step;
  reading_ = {};
  selection_.pick({.source = workspace.selection.source});
  rerun();
  trials_.setSetup(workspace.setup);
  setBaseline(workspace.baseline);
  setBreakpoint(workspace.breakpoint);
  for (const auto change : {&Workbench::omissionsChanged, &Workbench::pipelineChanged,
                            &Workbench::readingChanged, &Workbench::targetChanged})
    emit(this->*change)();
  connect(passes_.session.get(), &Session::ended, this, [this, workspace] { returnTo(workspace); });
}

void Workbench::returnTo(const Workspace& workspace) {
  // The user may have gone on during the run.
  const auto isUntouched = [this, pick = Pick{.source = workspace.selection.source}] {
    return !isInside_ && selection_.lastPick() == pick;
  };
  if (!isUntouched() || current() != workspace.step)
    return;
  if (workspace.rewrite && canEnter(workspace.step))
    return enter(workspace.step, [place = workspace.rewrite](const RewriteList&) { return place; });
  if (workspace.selection.line > 0)
    requestPage(workspace.selection.step, always,
                [this, isUntouched, chosen = workspace.selection](const Result<PagePtr>& page) {
                  if (const ListedOp* op = page ? (*page)->listing.opAt(chosen.line) : nullptr;
                      op && op->source == chosen.source && isUntouched())
                    selection_.pick({chosen.step, {op->id}, op->source});
                });
}

} // namespace passlens
