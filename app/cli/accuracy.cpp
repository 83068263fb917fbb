#include "app/cli/json.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/client/process/engine_jobs.h"
#include "widgets/accuracy/accuracy_plot.h"

namespace passlens::cli {
namespace {

struct AccuracyOptions {
  std::string function;
  AccuracyRequest job;
  std::string plot;
  bool json = false;
};

QJsonValue jsonOfFloat(float number) {
  return std::isfinite(number) ? QJsonValue(textOf(number).toDouble()) : textOf(number);
}

QJsonObject jsonOfSample(const Sample& sample) {
  return {{"input", jsonOfFloat(sample.input)},
          {"expected", jsonOfFloat(static_cast<float>(sample.expected))},
          {"observed", jsonOfFloat(sample.observed)}};
}

QJsonObject jsonOfAccuracy(const Accuracy& accuracy) {
  QJsonArray all;
  QJsonArray wrong;
  for (const auto& [kind, sample] : accuracy.specialValues) {
    all += jsonOfSample(sample);
    if (sample.isWrong())
      wrong += jsonOfSample(sample);
  }
  const AccuracyRequest& job = accuracy.request;
  const auto ofWorst = [&](const auto& part) {
    return accuracy.worst ? jsonOfFloat(static_cast<float>(std::invoke(part, *accuracy.worst)))
                          : QJsonValue();
  };
  return {{"function", job.function},
          {"from", jsonOfFloat(job.range.from)},
          {"to", jsonOfFloat(job.range.to)},
          {"inputs", accuracy.inputs},
          {"exhaustive", accuracy.inputs == job.range.count()},
          {"max_ulp", ofWorst(&Sample::ulp)},
          {"at", ofWorst(&Sample::input)},
          {"expected", ofWorst(&Sample::expected)},
          {"observed", ofWorst(&Sample::observed)},
          {"special_values", all},
          {"wrong_special_values", wrong},
          {"ms", accuracy.milliseconds}};
}

void printAccuracy(const Accuracy& accuracy) {
  const AccuracyRequest& job = accuracy.request;
  Terminal out(stdout);
  out.write(job.function, Style::Bold)
      .write(QString(" from %1 to %2").arg(textOf(job.range.from), textOf(job.range.to)))
      .write((job.function == "atan2" ? " with x = " + textOf(job.x) : "") + ": " +
             accuracy.description() + ".\n")
      .endLine();
  const QString row = "%1 %2 %3 %4";
  out.write(row.arg("special value", -19).arg("input", 15).arg("exact", 15).arg("approximated", 15),
            Style::Faint)
      .endLine();
  for (const auto& [kind, sample] : accuracy.specialValues)
    out.write(row.arg(kind, -19)
                  .arg(textOf(sample.input), 15)
                  .arg(textOf(static_cast<float>(sample.expected)), 15)
                  .arg(textOf(sample.observed), 15))
        .write(sample.isWrong() ? "  wrong" : "", Style::Red)
        .endLine();
}

int runAccuracy(AccuracyOptions options) {
  if (options.json && options.plot == "-")
    return fail(Error{"the plot and the JSON cannot both go to standard output"});
  options.job.function = QString::fromStdString(options.function);
  EngineWorker meter;
  QObject::connect(&meter, &EngineWorker::progressed, [](double share) {
    showProgress(QString("trying every float: %1%").arg(static_cast<int>(share * 100)));
  });
  const auto accuracy = waitFor(measureAccuracy(meter, options.job));
  showProgress({});
  if (!accuracy)
    return fail({.json = options.json}, accuracy.error(), {{"function", options.job.function}});
  if (!options.plot.empty()) {
    AccuracyPlot plot;
    plot.setAccuracy(*accuracy);
    if (auto written = writeFile(QString::fromStdString(options.plot), plot.svg()); !written)
      return fail(written.error());
  }
  if (options.json)
    printJson(jsonOfAccuracy(*accuracy));
  else if (options.plot != "-")
    printAccuracy(*accuracy);
  return 0;
}

} // namespace

Action declareAccuracy(CLI::App& command) {
  const auto options = std::make_shared<AccuracyOptions>();
  std::vector<std::string> names;
  for (const MathFunction& function : mathFunctions())
    names.emplace_back(function.name);
  command.add_option("FUNCTION", options->function, "A function that approximate-math replaces")
      ->required()
      ->type_name("")
      ->check(CLI::IsMember(names));
  command
      .add_option("--from", options->job.range.from,
                  "The least input (default: the least finite float)")
      ->type_name("A");
  command
      .add_option("--to", options->job.range.to,
                  "The greatest input (default: the greatest finite float)")
      ->type_name("B");
  command.add_option("--x", options->job.x, "The second argument of atan2 (default: 1)")
      ->type_name("X");
  command.add_flag("--exhaustive", options->job.isExhaustive,
                   "Try every float in the range, not a sample");
  command.add_option("--plot", options->plot, "Draw the function and its error")
      ->type_name("OUT.svg");
  command.add_flag("--json", options->json, "Write one JSON document");
  return {[options] { return runAccuracy(*options); },
          [options] { return !options->plot.empty(); }};
}

} // namespace passlens::cli
