#pragma once

#include "tests/support/scratch.h"

#include <QDir>

#include <functional>

namespace passlens::bench {

/// Measures each piece of work beside its baseline, and prints the ratio.
class Bench {
public:
  /// `material` has tools/make-model and corpus/.
  explicit Bench(const QString& material) : material_(material) {}

  /// The path of a network that make-model writes for these arguments.
  QString madeModel(const QStringList& arguments) const;
  QString corpusModel(const QString& name) const { return material_.filePath("corpus/" + name); }
  const test::Scratch& scratch() const { return scratch_; }

  void report(const QString& work, double milliseconds, const QString& baseline,
              double baselineMilliseconds, double mostRatio, const char* unit = "ms");
  /// Reports how many of some trials had an outcome, with the range that the share must be in.
  void reportShare(const QString& outcome, int count, int trials, double least = 0,
                   double most = 1);
  bool metEveryGoal() const { return metEveryGoal_; }

private:
  QDir material_;
  test::Scratch scratch_;
  bool metEveryGoal_ = true;
};

double millisecondsOf(const std::function<void()>& work);
double medianOf(int runs, const std::function<double()>& measure);
/// The two take turns, so that a busy spell of the machine hits both.
std::pair<double, double> mediansInTurn(int runs, const std::function<double()>& first,
                                        const std::function<double()>& second);
/// The median time of a program that must succeed. Its output is dropped.
double timeProgram(int runs, const QString& program, const QStringList& arguments);

/// The same for two programs, in turn.
std::pair<double, double> timePrograms(int runs, const QStringList& first,
                                       const QStringList& second);

struct Usage {
  double milliseconds = 0;
  /// The peak of the program and all that it starts, with each shared page counted once.
  double megabytes = 0;
  QByteArray out;
};
Usage usageOf(const QString& program, const QStringList& arguments);

/// The default pipeline as mlir-opt takes it.
QString defaultOptPipeline();

void runEventsUntil(const std::function<bool()>& condition);

void benchLayout(Bench& bench);
void benchFirstPicture(Bench& bench);
void benchFrames(Bench& bench);
void benchRunning(Bench& bench);
void benchKernels(Bench& bench);

void benchTiming(Bench& bench);
void benchRewrites(Bench& bench);
void benchAccuracy(Bench& bench);
void benchRecording(Bench& bench);
void benchCompiler(Bench& bench);
void benchMemory(Bench& bench);
void benchGrowth(Bench& bench);
void benchBlame(Bench& bench);
void benchFaults(Bench& bench);
void benchDumps(Bench& bench);
void benchLog(Bench& bench);
void benchLaunch(Bench& bench);
void benchStepping(Bench& bench);
void benchStalls(Bench& bench);

/// What `benchLaunch` starts: it opens the window on a file, and returns once step 0 is painted.
void showFirstStep(const QString& file);

} // namespace passlens::bench
