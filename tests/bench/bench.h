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
              double baselineMilliseconds, double mostRatio);
  bool metEveryGoal() const { return metEveryGoal_; }

private:
  QDir material_;
  test::Scratch scratch_;
  bool metEveryGoal_ = true;
};

double millisecondsOf(const std::function<void()>& work);
double medianOf(int runs, const std::function<double()>& measure);
/// The median time of a program that must succeed. Its output is dropped.
double timeProgram(int runs, const QString& program, const QStringList& arguments);

void benchLayout(Bench& bench);
void benchFirstPicture(Bench& bench);
void benchFrames(Bench& bench);
void benchRunning(Bench& bench);
void benchKernels(Bench& bench);

void benchRewrites(Bench& bench);
void benchAccuracy(Bench& bench);

} // namespace passlens::bench
