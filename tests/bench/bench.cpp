#include "tests/bench/bench.h"

#include "core/client/run/session.h"
#include "core/model/pipeline/opt_spelling.h"
#include "tests/support/programs.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSettings>

namespace passlens::bench {

QString Bench::madeModel(const QStringList& arguments) const {
  // The largest take a minute to make, so they are kept.
  const QDir kept(QCoreApplication::applicationDirPath() + "/../bench-models");
  const QString path = kept.absoluteFilePath("model" + arguments.join("") + ".mlir");
  if (kept.mkpath(".") && !QFile::exists(path)) {
    QProcess maker;
    maker.setStandardOutputFile(path + ".part");
    maker.start(material_.filePath("tools/make-model"), arguments);
    if (!maker.waitForFinished(-1) || maker.exitCode() != 0 || !QFile::rename(path + ".part", path))
      throw std::runtime_error("make-model failed");
  }
  return path;
}

void Bench::report(const QString& work, double milliseconds, const QString& baseline,
                   double baselineMilliseconds, double mostRatio, const char* unit) {
  const double ratio = milliseconds / baselineMilliseconds;
  metEveryGoal_ &= ratio <= mostRatio;
  std::printf("%-44s %9.1f %s  %-34s %9.1f %s  %6.3fx (goal %g)%s\n", qPrintable(work),
              milliseconds, unit, qPrintable(baseline), baselineMilliseconds, unit, ratio,
              mostRatio, ratio <= mostRatio ? "" : "  MISSED");
  std::fflush(stdout);
}

void Bench::reportShare(const QString& outcome, int count, int trials, double least, double most) {
  const double share = static_cast<double>(count) / trials;
  const bool isMet = share >= least && share <= most;
  metEveryGoal_ &= isMet;
  std::printf("%s: %d of %d, %.1f%%%s\n", qPrintable(outcome), count, trials, 100 * share,
              isMet ? "" : ", MISSED");
  std::fflush(stdout);
}

double millisecondsOf(const std::function<void()>& work) {
  QElapsedTimer timer;
  timer.start();
  work();
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double medianOf(int runs, const std::function<double()>& measure) {
  std::vector<double> figures(runs);
  std::ranges::generate(figures, measure);
  std::ranges::sort(figures);
  return figures[runs / 2];
}

double timeProgram(int runs, const QString& program, const QStringList& arguments) {
  return medianOf(runs, [&] {
    return millisecondsOf([&] {
      QProcess process;
      process.setStandardOutputFile(QProcess::nullDevice());
      process.start(program, arguments);
      if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
          process.exitCode() != 0)
        throw std::runtime_error(
            (program + " failed: " + process.readAllStandardError()).toStdString());
    });
  });
}

std::pair<double, double> mediansInTurn(int runs, const std::function<double()>& first,
                                        const std::function<double()>& second) {
  std::vector<double> others;
  const double time = medianOf(runs, [&] {
    others.push_back(second());
    return first();
  });
  std::ranges::sort(others);
  return {time, others[runs / 2]};
}

std::pair<double, double> timePrograms(int runs, const QStringList& first,
                                       const QStringList& second) {
  return mediansInTurn(
      runs, [&] { return timeProgram(1, first.first(), first.sliced(1)); },
      [&] { return timeProgram(1, second.first(), second.sliced(1)); });
}

namespace {

double megabytesOf(const QByteArray& process) {
  const auto read = [&](const QString& name) {
    QFile file("/proc/" + process + '/' + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  };
  double megabytes =
      QRegularExpression(R"(\nPss: *(\d+))").match(read("smaps_rollup")).captured(1).toDouble() /
      1024;
  for (const QByteArray& child : read("task/" + process + "/children").split(' '))
    megabytes += child.isEmpty() ? 0 : megabytesOf(child);
  return megabytes;
}

} // namespace

Usage usageOf(const QString& program, const QStringList& arguments) {
  Usage usage;
  QProcess process;
  usage.milliseconds = millisecondsOf([&] {
    process.start(program, arguments);
    while (!process.waitForFinished(10) && process.state() != QProcess::NotRunning)
      usage.megabytes =
          std::max(usage.megabytes, megabytesOf(QByteArray::number(process.processId())));
  });
  if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
    throw std::runtime_error(
        (program + " failed: " + process.readAllStandardError().left(1000)).toStdString());
  usage.out = process.readAllStandardOutput();
  return usage;
}

QString defaultOptPipeline() {
  const auto session = Session::start({{"example", test::example("lowering")}}, {});
  runEventsUntil([&] { return !session->isRunning(); });
  return optPipelineOf(session->plan().sliced(1));
}

void runEventsUntil(const std::function<bool()>& condition) {
  while (!condition()) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
}

} // namespace passlens::bench

int main(int argc, char** argv) {
  using namespace passlens::bench;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments();
  if (arguments.size() < 2) {
    std::fputs("usage: passlens-bench FOLDER [NAME...]\nFOLDER has tools/make-model and corpus/.\n",
               stderr);
    return 2;
  }
  if (arguments[1] == "--first-step") {
    showFirstStep(arguments.value(2));
    std::_Exit(0);
  }
  Bench bench(arguments[1]);
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, bench.scratch().path());
  qputenv("XDG_CONFIG_HOME", QFile::encodeName(bench.scratch().path()));
  qputenv("XDG_DATA_HOME", QFile::encodeName(bench.scratch().path()));
  for (const auto& [name, run] : {std::pair("layout", &benchLayout),
                                  {"picture", benchFirstPicture},
                                  {"frames", benchFrames},
                                  {"running", benchRunning},
                                  {"kernels", benchKernels},
                                  {"timing", benchTiming},
                                  {"rewrites", benchRewrites},
                                  {"accuracy", benchAccuracy},
                                  {"recording", benchRecording},
                                  {"compiler", benchCompiler},
                                  {"launch", benchLaunch},
                                  {"stepping", benchStepping},
                                  {"memory", benchMemory},
                                  {"growth", benchGrowth},
                                  {"blame", benchBlame},
                                  {"faults", benchFaults},
                                  {"stalls", benchStalls},
                                  {"dumps", benchDumps},
                                  {"log", benchLog}})
    if (arguments.size() == 2 || arguments.contains(name))
      run(bench);
  return bench.metEveryGoal() ? 0 : 1;
}
