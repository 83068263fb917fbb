#include "app/window/menus.h"

#include "app/window/command_palette.h"
#include "app/window/main_window.h"
#include "app/window/settings.h"
#include "core/model/words.h"
#include "widgets/welcome/examples.h"

#include <QApplication>
#include <QMenu>
#include <QMessageBox>

namespace passlens {
namespace {

/// The commands outlive this, so they capture what it refers to, and never `this`.
class Menus {
public:
  explicit Menus(MainWindow& window)
      : window_(window), commands_(window.commands()), bench_(window.workbench()),
        views_(window.views()), files_(window.files()) {}

  void declareAll() {
    declareFile();
    declareEdit();
    declareView();
    declareSteps();
    declareGraphMenu(window_);
    declarePipelineMenu(window_);
    declareRewriteCommands(window_);
    declareInputCommands(window_);
    declareRunMenu(window_);
    declareExplainMenu(window_);
    declareHelp();
  }

private:
  std::function<bool()> whenOpen() const {
    return [&bench = bench_] { return bench.document().isOpen(); };
  }

  void declareFile() {
    FileActions& files = files_;
    Workbench& bench = bench_;
    const auto hasIr = [&](StepIndex step) { return bench.step(step) && bench.step(step)->hasIr; };
    commands_.add("&File",
                  {
                      {"open", "&Open…", "Ctrl+O", [&] { files.chooseAndOpen(); }, {}, "open"},
                      {"open-folder", "Open a &folder of dumps…", "Ctrl+Shift+O",
                       [&] { files.chooseAndOpenFolder(); }},
                  });
    QMenu* recent = commands_.menu("&File")->addMenu("Open &recent");
    QObject::connect(commands_.menu("&File"), &QMenu::aboutToShow, recent, [&files, recent] {
      recent->clear();
      for (const QString& path : settings::recentFiles())
        recent->addAction(QString(path).replace("&", "&&"), [&files, path] { files.open(path); });
      recent->setEnabled(!recent->isEmpty());
    });
    QMenu* bundled = commands_.menu("&File")->addMenu("Open e&xample");
    for (const Example& example : examples) {
      bundled->addAction(example.stage, [&files, example] { files.open(example.path); });
      if (example.cases)
        bundled->addAction(example.stage + QString(": every case"),
                           [&files, example] { files.open(example.cases); });
    }
    commands_.add("&File",
                  {
                      {"save", "&Save", "Ctrl+S", [&] { files.save(); },
                       [&] { return bench.document().isModified(); }, "save"},
                      {"save-as", "Save &as…", "Ctrl+Shift+S", [&] { files.saveAs(); }, whenOpen()},
                  });
    commands_.add(
        "&File",
        {
            {"export", "&Export…", "Ctrl+E", [&] { files.askExport(false); },
             [&bench, hasIr] { return hasIr(bench.current()); }, "export"},
            {"export-all", "Export a&ll steps…", "Ctrl+Shift+E", [&] { files.askExport(true); },
             [&bench, hasIr] { return !bench.isRunning() && hasIr({}); }},
            {"reproducer", "&Write reproducer", "Ctrl+Shift+R", [&] { files.writeReproducer(); },
             [&] { return !bench.passSteps().isEmpty() && bench.passSteps().last().stopsRun(); }},
        });
    commands_.add("&File", {{"quit", "&Quit", "Ctrl+Q", [&window = window_] { window.close(); }}});
    commands_["open"]->setIconText("Open");
    commands_["export"]->setIconText("Export");
  }

  void declareEdit() {
    Views& views = views_;
    const auto hasText = [&] { return views.frontText() != nullptr; };
    const auto isEditing = [&] { return views.frontText() == views.source; };
    commands_.add("&Edit",
                  {
                      {"undo", "&Undo", "Ctrl+Z", [&] { views.source->edit()->undo(); }, isEditing},
                      {"redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y",
                       [&] { views.source->edit()->redo(); }, isEditing},
                  });
    commands_.add("&Edit", {
                               {"find", "&Find", "Ctrl+F",
                                [&] {
                                  if (views.graph->isAncestorOf(views.focusWidget()))
                                    views.graph->startSearch();
                                  else
                                    views.frontText()->findBar()->open(views.frontText()->edit());
                                },
                                hasText, "search"},
                               {"find-next", "Find &next", "F3",
                                [&] { views.frontText()->findBar()->findNext(1); }, hasText},
                               {"find-previous", "Find &previous", "Shift+F3",
                                [&] { views.frontText()->findBar()->findNext(-1); }, hasText},
                           });
    commands_.add("&Edit", {
                               {"definition", "Go to &definition", "F12",
                                [&] { views.frontText()->names()->goToDefinition(); }, hasText},
                               {"uses", "List use&s", "Shift+F12",
                                [&] { views.frontText()->names()->listUses(); }, hasText},
                           });
    const auto canFold = [&] { return views.frontText() && views.frontText() != views.diff; };
    commands_.add("&Edit", {
                               {"fold", "Fold or unfold this regio&n", "Ctrl+[",
                                [&] { views.frontText()->edit()->toggleFold(); }, canFold},
                               {"fold-all", "Fold &all regions in functions", "Ctrl+Alt+[",
                                [&] { views.frontText()->edit()->foldInnerRegions(); }, canFold},
                               {"unfold-all", "Unfo&ld all", "Ctrl+Alt+]",
                                [&] { views.frontText()->edit()->clearFolds(); }, canFold},
                           });
  }

  void declareView() {
    Views& views = views_;
    const auto show = [&](const char* id, const QString& title, const QString& keys,
                          QWidget* view) {
      return Command{id, title, keys, [&views, view] { views.reveal(view); }, whenOpen()};
    };
    commands_.add("&View",
                  {
                      show("show-ir", "&IR", "Ctrl+1", views.ir),
                      show("show-diff", "&Diff", "Ctrl+2", views.diff),
                      show("show-source", "&Source", "Ctrl+3", views.source),
                      show("show-pipeline", "&Pipeline editor", "Ctrl+4", views.pipeline),
                      show("show-results", "R&esults", "Ctrl+8", views.results),
                      show("show-timeline", "&Timeline", "Ctrl+0", views.timeline),
                      show("show-graph", "Grap&h", "Ctrl+5", views.graph),
                      show("show-inspector", "I&nspector", "Ctrl+6", views.inspector),
                      {"show-history", "Histor&y of the selected op", "Ctrl+7",
                       [&] {
                         views.reveal(views.inspector);
                         views.inspector->showHistory();
                       },
                       whenOpen()},
                      {"show-why-not", "Why patterns did not appl&y to the selected op", "Ctrl+9",
                       [&] {
                         views.reveal(views.inspector);
                         views.inspector->showWhyNot();
                       },
                       whenOpen()},
                      show("show-problems", "P&roblems", "Alt+1", views.problems),
                      show("show-rewrites", "Re&writes", "Alt+4", views.rewrites),
                      show("show-output", "&Output", "Alt+2", views.output),
                      show("show-op-counts", "Op &counts", "Alt+3", views.opCounts),
                      {"reset-layout", "Reset the &layout", "Ctrl+Alt+0",
                       [&] { views.resetLayout(); }, whenOpen()},
                  });
    const auto themed = [](const char* id, const QString& title, const QString& keys,
                           ThemeChoice choice) {
      const auto choose = [choice] {
        settings::setThemeChoice(choice);
        applyTheme(choice);
      };
      return Command{id,
                     title,
                     keys,
                     choose,
                     {},
                     nullptr,
                     [choice] { return appliedThemeChoice() == choice; }};
    };
    commands_.add(
        "&View",
        {
            themed("theme-desktop", "Theme of the des&ktop", "Ctrl+K, S", ThemeChoice::Desktop),
            themed("theme-light", "Li&ght theme", "Ctrl+K, L", ThemeChoice::Light),
            themed("theme-dark", "D&ark theme", "Ctrl+K, D", ThemeChoice::Dark),
        });
  }

  void declareSteps() {
    Workbench& bench = bench_;
    Views& views = views_;
    const auto beside = [&](int direction) {
      return bench.shownBeside(bench.current(), direction);
    };
    const auto go = [&](int direction) {
      return [&bench, beside, direction] { bench.goTo(*beside(direction)); };
    };
    const auto canGo = [&](int direction) {
      return [beside, direction] { return beside(direction).has_value(); };
    };
    commands_.add(
        "&Go",
        {
            {"first", "&First step", "Alt+Home", [&] { bench.goTo({}); }, canGo(-1), "first"},
            {"previous", "&Previous step", "Alt+Left; Shift+F10", go(-1), canGo(-1), "previous"},
            {"next", "&Next step", "Alt+Right; F10", go(1), canGo(1), "next"},
            {"last", "&Last step", "Alt+End",
             [&] { bench.goTo(*bench.shownBeside(bench.lastReachable().next(), -1)); }, canGo(1),
             "last"},
            {"hide-unchanged", "&Hide unchanged steps", "Ctrl+H",
             [&] { bench.setHidesUnchanged(!bench.hidesUnchanged()); }, whenOpen(), "filter",
             [&] { return bench.hidesUnchanged(); }},
            {"only-touching", "Only steps that &touched the selected op", "Ctrl+Shift+H",
             [&] { bench.setShowsOnlyTouching(!bench.showsOnlyTouching()); }, whenOpen(), "target",
             [&] { return bench.showsOnlyTouching(); }},
        });
    const auto hasProblems = [&] { return !bench.problems().isEmpty(); };
    const auto showsDiff = [&] { return views.frontText() == views.diff; };
    commands_.add("&Go", {
                             {"next-problem", "Next p&roblem", "F8",
                              [&] { bench.showProblemBeside(1); }, hasProblems},
                             {"previous-problem", "Previous pro&blem", "Shift+F8",
                              [&] { bench.showProblemBeside(-1); }, hasProblems},
                             {"next-change", "Next &change in the diff", "F7",
                              [&] { views.diff->goToChange(1); }, showsDiff},
                             {"previous-change", "Previous change in the &diff", "Shift+F7",
                              [&] { views.diff->goToChange(-1); }, showsDiff},
                         });
  }

  void declareHelp() {
    MainWindow& window = window_;
    const auto about = [&] {
      QMessageBox::about(
          &window, "About Passlens",
          "<h3>Passlens " PASSLENS_VERSION "</h3><p>A visualizer and pass debugger for MLIR.</p>"
          "<p>Its source is under the Apache License 2.0. This program links QScintilla, and is "
          "distributed under the GNU GPL, version 3.</p>");
    };
    commands_.add("&Help",
                  {
                      {"palette",
                       "Find a &command…",
                       "Ctrl+Shift+P; F1",
                       [&] { (new CommandPalette(&window, window.commands().all()))->show(); },
                       {},
                       "search"},
                      {"about", "&About Passlens", "Ctrl+K, A", about},
                  });
  }

  MainWindow& window_;
  Commands& commands_;
  Workbench& bench_;
  Views& views_;
  FileActions& files_;
};

} // namespace

void declareCommands(MainWindow& window) {
  Menus(window).declareAll();
}

} // namespace passlens
