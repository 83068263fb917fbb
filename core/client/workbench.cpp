#include "core/client/workbench.h"

#include "core/client/files/arrays.h"
#include "core/model/common/size_limits.h"
#include "core/model/formats/test_file.h"

#include <QDir>
#include <QScopedValueRollback>

namespace passlens {

Workbench::Workbench() {
  typingDebounce_.setSingleShot(true);
  typingDebounce_.setInterval(350);
  connect(&document_, &Document::textChanged, &typingDebounce_, qOverload<>(&QTimer::start));
  connect(&scripts_, &Scripts::stateChanged, this, [this] {
    if (passes().session() && scripts_.editedFiles() != passes().session()->config().editedFiles)
      typingDebounce_.start();
  });
  connect(&typingDebounce_, &QTimer::timeout, this, [this] {
    const Step* input = passes().step({});
    rerunAfterEdit((input && input->countOf("transform.named_sequence") > 0) ||
                   scripts_.editedFiles() != passes().session()->config().editedFiles);
  });
  connect(&passes(), &Timeline::ended, this, &Workbench::returnIntoScript);
  connect(&passes(), &Timeline::moved, this, [this] { placeInScript_.reset(); });
  connect(&runFiles_, &RunFileWatcher::changed, this, [this](const QStringList& paths) {
    const std::shared_ptr<Session> before = passes().session();
    rerunAfterEdit(std::ranges::any_of(scripts_.documents(), [&](const Document* script) {
      return std::ranges::count(paths, QFileInfo(script->path()),
                                [](const QString& path) { return QFileInfo(path); }) > 0;
    }));
    for (const QString& path : filesReadBy(settings_.config().loading, {}))
      if (paths.contains(path))
        return emit rebuilt(before, path);
  });
  connect(&document_, &Document::opened, this, &Workbench::takeDocument);
  connect(&settings_, &RunSettings::runNeeded, this, &Workbench::rerun);
  connect(&settings_, &RunSettings::baselineChanged, this,
          [this] { runFiles_.add(filesReadBy({}, settings_.baseline())); });
  connect(&passes(), &Timeline::ended, &runFiles_, &RunFileWatcher::endRun);
}

RunConfig Workbench::config() const {
  RunConfig config = settings_.config();
  config.fileName = document_.hasFile() ? document_.path() : document_.fileName();
  config.source = document_.source().bytes;
  config.editedFiles = scripts_.editedFiles();
  return config;
}

void Workbench::rerun() {
  if (!document_.isOpen())
    return;
  typingDebounce_.stop();
  returning_.cancel();
  scripts_.follow(settings_.config().pipeline);
  const RunConfig next = config();
  runFiles_.startRun(filesReadBy(next.loading, next.pipeline) +
                     filesReadBy({}, settings_.baseline()));
  passes().follow(Session::start({next}, settings_.limits()));
}

void Workbench::allowCommand() {
  const Pick pick = passes().selection().lastPick();
  const StepIndex rewrite = timeline().current();
  LoadOptions options = settings_.config().loading;
  options.mayRunCommand = true;
  settings_.setLoadOptions(options);
  // The same recording gives its ops the same ids again.
  passes().selection().pick(pick);
  returning_.start(passes().session()->untilEnded(), [this, rewrite] {
    if (timelines_.canEnter(passes().current()))
      timelines_.enter(passes().current(), [rewrite](const RewriteList&) { return rewrite; });
  });
}

void Workbench::rerunWithNewIds() {
  RunConfig next = settings_.config();
  next.enableSingleRewrites();
  settings_.replace(next);
}

void Workbench::rerunAfterEdit(bool isOfScript) {
  const std::shared_ptr<Session> before = passes().session();
  const bool wasWhole = !before->isRunning() && before->steps().size() == before->plan().size() &&
                        !before->steps().last().stopsRun();
  if (isOfScript && timelines_.isInsidePass() &&
      before->plan()[passes().current().value].name == "transform-interpreter")
    placeInScript_ = timeline().current();
  // Saving an edit runs the same script again.
  const bool isNews = isOfScript && wasWhole && !scripts_.haveSaved(before->config().editedFiles);
  if (isNews)
    profiler_.compareWith(before);
  rerunWithNewIds();
  if (isNews)
    emit scriptChanged(before);
}

void Workbench::returnIntoScript() {
  const StepIndex pass = passes().current();
  if (placeInScript_ && timelines_.canEnter(pass) &&
      passes().plan()[pass.value].name == "transform-interpreter")
    timelines_.enter(pass, [place = *placeInScript_](const RewriteList&) { return place; });
}

QStringList Workbench::inputFiles() const {
  QStringList files = document_.files() +
                      filesReadBy(settings_.config().loading, settings_.config().pipeline) +
                      filesReadBy({}, settings_.baseline());
  for (const GivenInput& input : results_.setup().inputs.given + results_.setup().expected)
    files += fileOfArray(input);
  return files;
}

bool Workbench::hasReproducersPipeline() const {
  return reproducer_ && reproducer_->after == settings_.config().pipeline;
}

RunConfig Workbench::usersOwnConfig() const {
  const RunConfig& now = settings_.config();
  RunConfig own = beforeWorkspace_ ? beforeWorkspace_->config
                                   : now.withPipeline(hasReproducersPipeline() ? reproducer_->before
                                                                               : now.pipeline);
  own.target = now.target;
  return own;
}

void Workbench::takeDocument() {
  const bool isFirstFile = !passes().session();
  // Code is let out of the sandbox for one file only.
  Limits limits = settings_.limits();
  limits.isSandboxed |= !isFirstFile;
  settings_.setLimits(limits);
  timelines_.leave();
  // The user has been asked about these edits, with those of the last document.
  for (Document* script : scripts_.documents())
    script->edit(script->savedSource().bytes);
  if (opening_)
    return takeWorkspace(*opening_);

  RunConfig next = usersOwnConfig();
  if (const auto own = std::exchange(beforeWorkspace_, {})) {
    settings_.setBaseline(own->baseline);
    settings_.setCodegen(own->codegen);
  }
  // A part, an upgrade, files of inputs and a function's name belong to one model.
  if (!isFirstFile) {
    next.loading.part = 0;
    next.loading.upgrades = next.loading.mayRunCommand = false;
  }
  const InputChoice& inputs = results_.setup().inputs;
  results_.setSetup({{}, {.preset = inputs.preset, .seed = inputs.seed}});
  reproducer_.reset();
  if (const auto text = reproducerPipelineOf(document_.source().bytes))
    if (const auto own = parsePipeline(*text); own && own->unsafePasses().isEmpty())
      reproducer_ = {std::exchange(next.pipeline, *own), *own};
  passes().startOver();
  settings_.replace(next);
}

void Workbench::openWorkspace(const Workspace& workspace, const QString& folder) {
  const QScopedValueRollback opening(opening_, &workspace);
  document_.openOrAdopt(QDir(folder).filePath(workspace.config.fileName), workspace.config.source);
}

void Workbench::takeWorkspace(const Workspace& workspace) {
  if (!beforeWorkspace_)
    beforeWorkspace_ = Workspace{.config = usersOwnConfig(),
                                 .baseline = settings_.baseline(),
                                 .codegen = settings_.codegen()};
  reproducer_.reset();
  passes().startOver(workspace.step, workspace.selection.source);
  settings_.replace(workspace.config);
  settings_.setBaseline(workspace.baseline);
  settings_.setBreakpoint(workspace.breakpoint);
  settings_.setCodegen(workspace.codegen);
  results_.setSetup(workspace.setup);
  returning_.start(returnTo(workspace));
}

Task<> Workbench::returnTo(Workspace workspace) {
  const Workspace::Choice chosen = workspace.selection;
  // The user may move or select something while this task waits.
  const auto isUntouched = [&] {
    return !timelines_.isInsidePass() &&
           passes().selection().lastPick() == Pick{.source = chosen.source};
  };
  co_await passes().session()->untilEnded();
  if (!isUntouched() || passes().current() != workspace.step)
    co_return;
  if (workspace.rewrite && timelines_.canEnter(workspace.step))
    co_return timelines_.enter(workspace.step,
                               [place = workspace.rewrite](const RewriteList&) { return place; });
  if (chosen.line == 0)
    co_return;
  const Result<PagePtr> page = co_await passes().page(chosen.step);
  if (const ListedOp* op = page ? (*page)->listing.opAt(chosen.line) : nullptr;
      op && op->source == chosen.source && isUntouched())
    passes().selection().pick({chosen.step, {op->id}, op->source});
}

Task<Workspace> Workbench::workspace() {
  const bool isInside = timelines_.isInsidePass();
  const Pick pick = timeline().selection().lastPick();
  Workspace workspace{.config = config(),
                      .baseline = settings_.baseline(),
                      .setup = results_.setup(),
                      .step = passes().current(),
                      .rewrite = isInside ? std::optional(timeline().current()) : std::nullopt,
                      .selection = {pick.source},
                      .breakpoint = settings_.breakpoint(),
                      .codegen = settings_.codegen()};
  // A mapped file may be unmapped before the workspace is written.
  if (document_.source().mapped && workspace.config.source.size() <= most::workspaceBytes)
    workspace.config.source.detach();
  if (isInside || pick.ops.isEmpty())
    co_return workspace;
  // The op is stored by its line in the step's text, since its id holds for one run only.
  const Result<PagePtr> page = co_await passes().page(pick.step);
  if (const ListedOp* op = page ? (*page)->ops.find(pick.ops.first()) : nullptr)
    workspace.selection = {op->source, pick.step, op->line};
  co_return workspace;
}

} // namespace passlens
