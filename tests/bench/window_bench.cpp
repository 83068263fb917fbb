#include "app/window/tabbed_window.h"
#include "tests/bench/bench.h"
#include "tests/bench/shown_window.h"
#include "tests/support/programs.h"

namespace passlens::bench {
namespace {

void runEventsFor(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  loop.exec();
}

bool showsStep(const Views& views, int step) {
  const QString title = QString("Step %1 ").arg(step);
  return views.diff->isVisible() ? views.diff->isUpToDate() && views.diff->title().startsWith(title)
                                 : views.ir->showsContent() && views.ir->title().startsWith(title);
}

/// Goes to a step, and paints the text in front.
double timeToShow(MainWindow& window, int step) {
  return millisecondsOf([&] {
    window.workbench().timeline().goTo({step});
    runEventsUntil([&] { return showsStep(window.views(), step); });
    window.repaint();
  });
}

void settle(MainWindow& window) {
  runEventsUntil([&] {
    return !window.workbench().passes().isRunning() &&
           (!window.views().graph->isVisible() || window.views().graph->viewport().hasOverview());
  });
  backgroundPool().waitForDone();
}

/// Each changes ops all over a network.
constexpr const char* tosaPasses = "tosa-optional-decompositions,tosa-to-tensor,tosa-to-arith";

std::unique_ptr<MainWindow> windowOn(const QString& model, const QString& passes = tosaPasses) {
  auto window = shownWindow();
  window->workbench().settings().setLimits({.seconds = 600});
  window->workbench().settings().setPipeline(*parsePipeline(passes));
  window->files().open(model);
  return window;
}

double timeToReturn(const QString& model) {
  const auto window = windowOn(model);
  settle(*window);
  for (const int step : {1, 3}) {
    timeToShow(*window, step);
    runEventsUntil([&] { return window->views().graph->isUpToDate(); });
    settle(*window);
  }
  int step = 3;
  return medianOf(11, [&] {
    const double time = timeToShow(*window, step = 4 - step);
    settle(*window);
    return time;
  });
}

/// The time that mlir-opt takes to print a file, without parsing it.
double timeToPrint(const QString& file) {
  const QString report = test::runMlirOpt({file, "--mlir-timing", "-o", "/dev/null"}).err;
  return 1000 * QRegularExpression(R"(([\d.]+) \([ \d.]+%\) +Output)")
                    .match(report)
                    .captured(1)
                    .toDouble();
}

struct Move {
  const char* work;
  /// To step 1.
  int from;
  int pauseMilliseconds;
  double mostRatio;
};

void benchMoves(Bench& bench, const QString& model, const QString& passes,
                const QList<Move>& moves) {
  QStringList exports;
  for (const QString& first : {QString(""), passes.section(',', 0, 0)})
    exports += bench.scratch().write(QString("step%1.mlir").arg(exports.size()),
                                     test::runPasslens({"export", model, "--pipeline", first}).out);
  const auto timeOfStockTools = [&] {
    return timeToPrint(exports[0]) + timeToPrint(exports[1]) +
           timeProgram(1, "bash", QStringList{"-c", R"(diff "$0" "$1"; [ $? = 1 ])"} + exports);
  };
  for (const Move& move : moves) {
    const auto timeOfMove = [&] {
      const auto window = windowOn(model, passes);
      window->views().reveal(window->views().pipeline);
      settle(*window);
      window->workbench().timeline().goTo({move.from});
      window->views().reveal(window->views().diff);
      timeToShow(*window, move.from);
      runEventsFor(move.pauseMilliseconds);
      return timeToShow(*window, 1);
    };
    const auto [own, plain] = mediansInTurn(5, timeOfMove, timeOfStockTools);
    bench.report(move.work, own, "printing both, and diff", plain, move.mostRatio);
  }
}

/// The longest wait for the window's thread, while a model is opened, run, stepped and compared.
double longestStallOn(const QString& model) {
  const auto window = shownWindow();
  double longest = 0;
  QElapsedTimer sinceTick;
  QTimer ticks;
  QObject::connect(&ticks, &QTimer::timeout, [&] {
    longest = std::max(longest, static_cast<double>(sinceTick.nsecsElapsed()) / 1e6);
    sinceTick.start();
  });
  ticks.setTimerType(Qt::PreciseTimer);
  ticks.start(1);
  sinceTick.start();
  Views& views = window->views();
  window->workbench().settings().setLimits({.seconds = 600});
  window->workbench().settings().setPipeline(*parsePipeline("tosa-optional-decompositions,cse"));
  window->files().open(model);
  const auto waitForViews = [&](int step) {
    runEventsUntil([&] {
      return showsStep(views, step) && views.graph->isUpToDate() &&
             views.graph->viewport().hasOverview();
    });
  };
  waitForViews(0);
  views.ir->edit()->moveTo(views.ir->edit()->length() / 2);
  emit views.ir->edit()->userMoved();
  window->workbench().timeline().goTo({1});
  waitForViews(1);
  views.reveal(views.diff);
  waitForViews(1);
  views.reveal(views.source);
  runEventsUntil(
      [&] { return views.source->showsContent() && !window->workbench().passes().isRunning(); });
  views.reveal(views.ir);
  window->files().open(":/examples/lowering.mlir");
  runEventsFor(1000);
  return longest;
}

} // namespace

void showFirstStep(const QString& file) {
  EngineProcess::startAhead();
  TabbedWindow* window = nullptr;
  applyTheme(ThemeChoice::Light, [&] { (window = new TabbedWindow)->start({file}); });
  window->show();
  runEventsUntil([&] { return showsStep(window->front().views(), 0); });
  window->repaint();
}

void benchLaunch(Bench& bench) {
  const QString model = bench.corpusModel("tosa1_deepseek_r1_decode.mlir");
  const auto [own, plain] = timePrograms(
      9, {QCoreApplication::applicationFilePath(), "--first-step", model}, {"mlir-opt-22", model});
  bench.report("DeepSeek, from launch to step 0", own, "mlir-opt, parsing and printing", plain, 2);
}

void benchStepping(Bench& bench) {
  const QString large = bench.madeModel({"6300", "--weights", "elided"});
  benchMoves(bench, large, tosaPasses,
             {{"The next step and its diff, 100,000 ops", 0, 2000, 0.1},
              {"The same without a pause", 0, 0, 1},
              {"Another step and its diff", 3, 2000, 0.5},
              {"The same without a pause", 3, 0, 1}});
  benchMoves(bench, bench.madeModel({"6300"}), tosaPasses, {{"The same with weights", 3, 0, 1}});
  const QString lowered = bench.scratch().write(
      "lowered.mlir",
      test::runPasslens({"export", bench.madeModel({"59"}), "--pipeline", "to-llvm"}).out);
  benchMoves(bench, lowered, "cse,canonicalize,cse", {{"The same in the LLVM dialect", 3, 0, 1}});
  bench.report("Back to a step, 100,000 ops", timeToReturn(large), "the same, 1,000 ops",
               timeToReturn(bench.madeModel({"63", "--weights", "elided"})), 2);
}

void benchStalls(Bench& bench) {
  const auto stallOn = [&](const char* layers) {
    return medianOf(
        3, [&] { return longestStallOn(bench.madeModel({layers, "--weights", "elided"})); });
  };
  const double small = stallOn("63");
  bench.report("The longest stall, 1,000,000 ops", stallOn("63000"), "the same, 1,000 ops", small,
               3);
}

} // namespace passlens::bench
