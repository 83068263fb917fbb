#include "app/window/command_palette.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "app/window/settings.h"
#include "widgets/pipeline/pipeline_chooser.h"

#include <QFileInfo>
#include <QInputDialog>

namespace passlens {
namespace {

/// Holds what the commands wait for.
struct Trials : QObject {
  using QObject::QObject;
  PassCatalog catalog;
  bool awaitsCatalog = false;
  Job exporting;
};

Task<> branchOff(MainWindow& window) {
  Workbench& bench = window.workbench();
  const std::shared_ptr<Session> session = bench.passes().session();
  const StepIndex step = bench.passes().current();
  const Plan plan = session->plan();
  const auto text = co_await session->ask(protocol::AskExport{step});
  if (!text)
    co_return window.notices().post("pipeline", noticeOf(text.error()));
  RunConfig config = session->config().withPipeline({.passes = plan.sliced(step.value + 1)});
  config.fileName =
      QFileInfo(bench.document().stem()).fileName() + QString("-from-step-%1.mlir").arg(step.value);
  config.source = *text;
  config.loading.part = 0;
  emit window.branched({config, *text});
}

void applyPass(Workbench& bench, const QString& name) {
  const StepIndex step = bench.passes().current();
  QList<PassSpec> passes = bench.passes().plan().sliced(1);
  passes.insert(std::min<qsizetype>(step.value, passes.size()), PassSpec{name});
  bench.settings().setPipeline({.passes = passes});
  bench.passes().awaitStep(step.next());
}

void offerPasses(MainWindow& window, const Catalog& passes) {
  QList<CommandPalette::Choice> choices;
  for (const PassInfo& pass : passes)
    choices += {pass.name + ": " + pass.description.simplified(),
                [&window, name = pass.name] { applyPass(window.workbench(), name); }};
  CommandPalette::offer(&window, "Type a pass to apply to this step", choices);
}

void keepPipeline(MainWindow& window, const QString& name) {
  if (name.isEmpty() || PipelineChooser::isReserved(name))
    return window.notices().post(
        "pipeline", {Severity::Error, "A pipeline cannot be called \"" + name + "\"."});
  QMap<QString, Pipeline> named = settings::namedPipelines();
  const Pipeline present = window.workbench().settings().config().pipeline;
  const auto keep = [&window, name, present] {
    QMap<QString, Pipeline> all = settings::namedPipelines();
    all[name] = present;
    settings::setNamedPipelines(all);
    window.notices().post(
        "pipeline", {Severity::Remark, "The toolbar's list of pipelines now has " + name + '.'});
  };
  if (named.contains(name) && named[name] != present)
    return window.notices().post(
        "pipeline",
        {Severity::Warning, "Another pipeline is called " + name + '.', {{"Replace it", keep}}});
  keep();
}

void askForName(MainWindow& window) {
  auto* dialog = new QInputDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keep the pipeline");
  dialog->setLabelText("Name:");
  QObject::connect(dialog, &QInputDialog::textValueSelected, &window,
                   [&window](const QString& name) { keepPipeline(window, name.simplified()); });
  dialog->open();
}

void offerToForget(MainWindow& window) {
  QList<CommandPalette::Choice> choices;
  for (const QString& name : settings::namedPipelines().keys())
    choices += {name, [name] {
                  QMap<QString, Pipeline> named = settings::namedPipelines();
                  named.remove(name);
                  settings::setNamedPipelines(named);
                }};
  CommandPalette::offer(&window, "Type a named pipeline to delete", choices);
}

} // namespace

void declareTrialCommands(MainWindow& window) {
  Workbench& bench = window.workbench();
  auto* trials = new Trials(&window);
  const auto offerIfLoaded = [&window, trials] {
    if (!trials->catalog.passes().isEmpty() && std::exchange(trials->awaitsCatalog, false))
      offerPasses(window, trials->catalog.passes());
  };
  QObject::connect(&trials->catalog, &PassCatalog::loaded, trials, offerIfLoaded);
  QObject::connect(&trials->catalog, &PassCatalog::failed, trials,
                   [&window](const QString& message) {
                     window.notices().post("pipeline", noticeOf(Error{message}));
                   });
  const auto canGoOn = [&bench] {
    const Timeline& passes = bench.passes();
    const Step* step = passes.step(passes.current());
    // A plan that grows lacks its later passes until the run is over.
    return step && step->hasIr && !step->stopsRun() && passes.source().runsPipeline &&
           !(passes.source().growsPlan && passes.isRunning()) && !bench.timelines().isInsidePass();
  };
  window.commands().add(
      "&Pipeline", {
                       {"branch", "Edit from &here, as a branch", "Ctrl+K, E",
                        [&window, trials] { trials->exporting.start(branchOff(window)); }, canGoOn},
                       {"apply-pass", "&Apply one more pass to this step…", "Ctrl+Shift+A",
                        [&bench, trials, offerIfLoaded] {
                          trials->awaitsCatalog = true;
                          trials->catalog.load(bench.settings().config().loading);
                          offerIfLoaded();
                        },
                        canGoOn},
                       {"name-pipeline", "Keep the pipeline under a &name…", "Ctrl+K, Shift+N",
                        [&] { askForName(window); }},
                       {"forget-pipeline", "&Delete a named pipeline…", "Ctrl+K, Shift+D",
                        [&] { offerToForget(window); }},
                   });
}

} // namespace passlens
