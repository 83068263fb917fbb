#include "tests/bench/bench.h"

#include "tests/support/programs.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSettings>

namespace passlens::bench {

QString Bench::madeModel(const QStringList& arguments) const {
  return scratch_.write("model" + arguments.join("") + ".mlir",
                        test::runProgram(material_.filePath("tools/make-model"), arguments).out);
}

void Bench::report(const QString& work, double milliseconds, const QString& baseline,
                   double baselineMilliseconds, double mostRatio) {
  const double ratio = milliseconds / baselineMilliseconds;
  metEveryGoal_ &= ratio <= mostRatio;
  std::printf("%-44s %9.1f ms  %-34s %9.1f ms  %6.3fx (goal %g)%s\n", qPrintable(work),
              milliseconds, qPrintable(baseline), baselineMilliseconds, ratio, mostRatio,
              ratio <= mostRatio ? "" : "  MISSED");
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
  Bench bench(arguments[1]);
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, bench.scratch().path());
  for (const auto& [name, run] : {std::pair("layout", &benchLayout),
                                  {"picture", benchFirstPicture},
                                  {"frames", benchFrames},
                                  {"running", benchRunning},
                                  {"kernels", benchKernels},
                                  {"rewrites", benchRewrites},
                                  {"accuracy", benchAccuracy}})
    if (arguments.size() == 2 || arguments.contains(name))
      run(bench);
  return bench.metEveryGoal() ? 0 : 1;
}
