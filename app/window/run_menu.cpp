#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/model/tensor/npy.h"
#include "core/model/words.h"

namespace passlens {
namespace {

/// Goes to the step, the op and the element.
void showVerdict(MainWindow& window, const Verdict& verdict) {
  Workbench& bench = window.workbench();
  if (verdict.agreement == Agreement::Agrees)
    return;
  bench.goToPass(verdict.step);
  if (verdict.culprit.op != OpId::None)
    bench.selection().pick({verdict.mismatch ? verdict.step.previous() : verdict.step,
                            {verdict.culprit.op},
                            verdict.culprit.source});
  if (verdict.mismatch)
    window.views().reveal(window.views().results);
}

void postRunResults(MainWindow& window) {
  Trials& trials = window.workbench().trials();
  NoticeBar& notices = window.notices();
  QObject::connect(&trials, &Trials::changed, &notices, [&] {
    if (!trials.verdict())
      notices.withdraw("verdict");
  });
  QObject::connect(&trials, &Trials::blamed, &notices, [&](const Verdict& verdict) {
    Notice notice{std::array{Severity::Remark, Severity::Error,
                             Severity::Warning}[static_cast<size_t>(verdict.agreement)],
                  (QStringList{verdict.description(window.workbench().passPlan())} + verdict.notes)
                      .join(' ')};
    if (verdict.agreement != Agreement::Agrees)
      notice.offers += {"Show", [&window, verdict] { showVerdict(window, verdict); }};
    else if (verdict.inputs.roundCount() == 1)
      notice.offers += {"Try edge values", [&] {
                          window.inputChooser().usePreset(InputPreset::Edges);
                          trials.blame();
                        }};
    if (verdict.rewrite)
      notice.offers += {"Show the rewrite", [&window, verdict] {
                          showVerdict(window, verdict);
                          window.views().reveal(window.views().diff);
                          window.workbench().enter(
                              verdict.step, [index = verdict.rewrite->index](const RewriteList&) {
                                return StepIndex{index};
                              });
                        }};
    if (verdict.mismatch && window.reductions().hasFault())
      notice.offers += {"Reduce", [&window] { window.reductions().reduce(false); }};
    notices.post("verdict", notice);
    showVerdict(window, verdict);
  });
  QObject::connect(&trials, &Trials::executed, &notices, [&](StepIndex step) {
    if (const Subject culprit = trials.execution(step)->culprit;
        culprit.op != OpId::None && !window.workbench().isInside())
      window.workbench().selection().pick({step, {culprit.op}, culprit.source});
  });
  QObject::connect(&trials, &Trials::setupChanged, &notices, [&] { notices.withdraw("inputs"); });
  QObject::connect(&window.inputChooser(), &InputChooser::failed, &notices,
                   [&](const Error& error) { notices.post("inputs", noticeOf(error)); });
}

void declareInputPresets(MainWindow& window) {
  Commands& commands = window.commands();
  Trials& trials = window.workbench().trials();
  const auto preset = [&](const char* id, const QString& title, const QString& keys,
                          InputPreset choice) {
    return Command{id,
                   title,
                   keys,
                   [&window, choice] { window.inputChooser().usePreset(choice); },
                   {},
                   nullptr,
                   [&trials, choice] {
                     return trials.setup().inputs.given.isEmpty() &&
                            trials.setup().inputs.preset == choice;
                   }};
  };
  commands.add(
      "&Run", {
                  preset("inputs-random", "Ra&ndom inputs", "Ctrl+I, R", InputPreset::Random),
                  preset("inputs-zeros", "&Zeros as inputs", "Ctrl+I, 0", InputPreset::Zeros),
                  preset("inputs-ones", "&Ones as inputs", "Ctrl+I, 1", InputPreset::Ones),
                  preset("inputs-ramp", "A ra&mp as inputs", "Ctrl+I, M", InputPreset::Ramp),
                  preset("inputs-edges", "&Edge values as inputs", "Ctrl+I, E", InputPreset::Edges),
                  {"inputs-files", "Inputs from .npy &files…", "Ctrl+I, F",
                   [&] { window.inputChooser().chooseFiles(); }},
              });
}

} // namespace

void declareRunMenu(MainWindow& window) {
  Commands& commands = window.commands();
  Workbench& bench = window.workbench();
  Trials& trials = bench.trials();
  Views& views = window.views();
  const auto isExecutable = [&](StepIndex step) {
    return step.value < bench.passSteps().size() && !bench.passSteps()[step.value].stopsRun();
  };
  const auto run = [&](const Probes& probes) {
    bench.goToPass(bench.currentPass());
    trials.run(bench.current(), probes);
    views.reveal(views.results);
  };
  const auto selectedOp = [&] { return bench.selection().chiefAt(bench.current()); };

  commands.add("&Run",
               {
                   {"execute", "&Run this step", "Ctrl+R", [run] { run({}); },
                    [&bench, isExecutable] { return isExecutable(bench.currentPass()); }, "run"},
                   {"blame", "Find &wrong step", "Ctrl+B", [&] { trials.blame(); },
                    [isExecutable] { return isExecutable({}); }, "blame"},
                   {"probe", "&Probe the selected op", "Ctrl+P",
                    [run, selectedOp] { run({{selectedOp()}}); },
                    [&bench, isExecutable, selectedOp] {
                      return !bench.isInside() && isExecutable(bench.current()) &&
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
                                          QString("step%1.npy").arg(bench.currentPass().value),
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
