#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/shell_words.h"
#include "core/model/tensor/npy.h"

#include <QInputDialog>

namespace passlens {
namespace {

/// Goes to the verdict's step, selects its op, and reveals the results if they differ.
void showVerdict(MainWindow& window, const Verdict& verdict) {
  Workbench& bench = window.workbench();
  if (verdict.agreement == Agreement::Agrees)
    return;
  bench.passes().goTo(verdict.step);
  if (verdict.culprit.op != OpId::None)
    bench.timeline().selection().pick({verdict.mismatch ? verdict.step.previous() : verdict.step,
                                       {verdict.culprit.op},
                                       verdict.culprit.source});
  if (verdict.mismatch && verdict.test.isEmpty())
    window.views().reveal(window.views().results);
}

void postRunResults(MainWindow& window) {
  ExecutionResults& results = window.workbench().results();
  NoticeBar& notices = window.notices();
  QObject::connect(&results, &ExecutionResults::changed, &notices, [&] {
    if (!results.verdict())
      notices.withdraw("verdict");
  });
  QObject::connect(&results, &ExecutionResults::blamed, &notices, [&](const Verdict& verdict) {
    Notice notice{
        std::array{Severity::Remark, Severity::Error,
                   Severity::Warning}[static_cast<size_t>(verdict.agreement)],
        (QStringList{verdict.description(window.workbench().passes().plan())} +
         QStringList(verdict.agreement == Agreement::Agrees && verdict.test.isEmpty() ? 1 : 0,
                     "Held to " + verdict.tolerance + '.') +
         verdict.notes)
            .join(' ')};
    if (verdict.agreement != Agreement::Agrees)
      notice.offers += {"Show", [&window, verdict] { showVerdict(window, verdict); }};
    else if (verdict.test.isEmpty() &&
             (!verdict.inputs.given.isEmpty() || verdict.inputs.preset != InputPreset::Edges))
      notice.offers += {"Try edge values", [&] {
                          window.inputChooser().usePreset(InputPreset::Edges);
                          results.findWrongStep();
                        }};
    if (verdict.rewrite)
      notice.offers += {"Show the rewrite", [&window, verdict] {
                          showVerdict(window, verdict);
                          window.views().reveal(window.views().diff);
                          window.workbench().timelines().enter(
                              verdict.step, [index = verdict.rewrite->index](const RewriteList&) {
                                return StepIndex{index};
                              });
                        }};
    if (verdict.mismatch && window.reductions().hasFault())
      notice.offers += {"Reduce", [&window] { window.reductions().reduce(false); }};
    notices.post("verdict", notice);
    showVerdict(window, verdict);
  });
  QObject::connect(&results, &ExecutionResults::executed, &notices, [&](StepIndex step) {
    if (const Subject culprit = results.execution(step)->culprit; culprit.op != OpId::None)
      window.workbench().passes().selection().pick({step, {culprit.op}, culprit.source});
  });
  QObject::connect(&results, &ExecutionResults::setupChanged, &notices,
                   [&] { notices.withdraw("inputs"); });
  QObject::connect(&window.inputChooser(), &InputChooser::failed, &notices,
                   [&](const Error& error) { notices.post("inputs", noticeOf(error)); });
}

void askForTest(MainWindow& window) {
  ExecutionResults& results = window.workbench().results();
  auto* dialog = new QInputDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Find wrong step with a test");
  dialog->setLabelText(
      "The command gets a file with a step's IR as its last argument.\n"
      "It exits 0 if the IR is good, 125 if it cannot tell, and anything else if it is bad.");
  dialog->setTextValue(joinedForShell(results.setup().test));
  QObject::connect(dialog, &QInputDialog::textValueSelected, &window, [&](const QString& command) {
    const Result<QStringList> test = wordsOfCommand(command);
    test ? results.findWrongStep(*test) : window.notices().post("inputs", noticeOf(test.error()));
  });
  dialog->open();
}

void declareInputPresets(MainWindow& window) {
  Commands& commands = window.commands();
  ExecutionResults& results = window.workbench().results();
  const auto preset = [&](const char* id, const QString& title, const QString& keys,
                          InputPreset choice) {
    return Command{id,
                   title,
                   keys,
                   [&window, choice] { window.inputChooser().usePreset(choice); },
                   {},
                   nullptr,
                   [&results, choice] {
                     return results.setup().inputs.given.isEmpty() &&
                            results.setup().inputs.preset == choice;
                   }};
  };
  commands.add(
      "&Run", {
                  preset("inputs-random", "Ra&ndom inputs", "Ctrl+I, R", InputPreset::Random),
                  preset("inputs-zeros", "&Zeros as inputs", "Ctrl+I, 0", InputPreset::Zeros),
                  preset("inputs-ones", "&Ones as inputs", "Ctrl+I, 1", InputPreset::Ones),
                  preset("inputs-ramp", "A ra&mp as inputs", "Ctrl+I, M", InputPreset::Ramp),
                  preset("inputs-edges", "&Edge values as inputs", "Ctrl+I, E", InputPreset::Edges),
                  {"inputs-files", "Inputs from &files…", "Ctrl+I, F",
                   [&] { window.inputChooser().chooseFiles(); }, window.whenOpen()},
                  {"inputs-setup", "Inputs, e&xpected outputs and tolerance…", "Ctrl+I, X",
                   [&] { window.inputChooser().openDialog(); }, window.whenOpen()},
              });
}

} // namespace

void declareRunMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  ExecutionResults& results = bench.results();
  Views& views = window.views();
  const auto isExecutable = [&](StepIndex step) {
    return step.value < bench.passes().steps().size() &&
           !bench.passes().steps()[step.value].stopsRun();
  };
  const auto run = [&](const Probes& probes) {
    bench.timelines().leave();
    results.run(bench.timeline().current(), probes);
    views.reveal(views.results);
  };
  const auto selectedOp = [&] {
    return bench.timeline().selection().representativeAt(bench.timeline().current());
  };

  commands.add(
      "&Run",
      {
          {"execute", "&Run this step", "Ctrl+R", [run] { run({}); },
           [&bench, isExecutable] { return isExecutable(bench.passes().current()); }, "run"},
          {"blame", "Find &wrong step", "Ctrl+B", [&] { results.findWrongStep(); },
           [isExecutable] { return isExecutable({}); }, "blame"},
          {"blame-by-test", "Find wrong step with a test &command…", "Ctrl+Alt+B",
           [&] { askForTest(window); }, [isExecutable] { return isExecutable({}); }},
          {"probe", "&Probe the selected op", "Ctrl+P",
           [run, selectedOp] { run({{selectedOp()}}); },
           [&bench, isExecutable, selectedOp] {
             return !bench.timelines().isInsidePass() && isExecutable(bench.timeline().current()) &&
                    selectedOp() != OpId::None;
           },
           "probe"},
      });

  const auto hasFault = [&] { return window.reductions().hasFault(); };
  commands.add("&Run", {
                           {"reduce", "Re&duce the input, keeping its fault", "Ctrl+D",
                            [&] { window.reductions().reduce(false); }, hasFault},
                           {"bug-report", "Copy &bug report", "Ctrl+Shift+B",
                            [&] { window.reductions().copyBugReport(); }, hasFault},
                       });
  declareInputPresets(window);
  commands.add(
      "&Run",
      {
          {"worst-element", "Go to the wors&t element", "F9", [&] { views.results->goToWorst(); },
           [&] { return views.results->shown() && views.results->shown()->comparison.worst >= 0; },
           "target"},
          {"save-value", "&Save the value as .npy…", "Ctrl+Alt+S",
           [&] {
             window.exports().askAndWrite("value",
                                          QString("step%1.npy").arg(bench.passes().current().value),
                                          npyOf(views.results->shown()->tensor));
           },
           [&] { return views.results->shown() != nullptr; }, "save"},
      });
  for (const auto& [id, text] : {std::pair("execute", "Run"),
                                 {"probe", "Probe"},
                                 {"worst-element", "Worst"},
                                 {"save-value", "Save"}})
    commands[id]->setIconText(text);
  views.results->addTools({commands["worst-element"], commands["save-value"]});
  postRunResults(window);
}

} // namespace passlens
