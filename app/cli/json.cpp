#include "app/cli/json.h"

#include "app/cli/terminal.h"
#include "core/model/pipeline/opt_spelling.h"

#include <QJsonDocument>

namespace passlens::cli {
namespace {

QJsonValue orNull(const QString& text) {
  return text.isEmpty() ? QJsonValue() : text;
}

QJsonObject placed(Position position, QJsonObject object) {
  object["line"] = position ? position.line : QJsonValue();
  object["column"] = position ? position.column : QJsonValue();
  return object;
}

QJsonObject jsonOf(const Step& step, const PassSpec& pass) {
  QJsonArray diagnostics;
  for (const auto& [severity, subject, message, elsewhere] : step.diagnostics)
    diagnostics += placed(elsewhere ? elsewhere.position : subject.source,
                          {{"severity", nameOf(severity)},
                           {"message", message},
                           {"file", elsewhere ? elsewhere.file : QJsonValue()}});
  QJsonObject opCounts;
  for (const OpCount& kind : step.opCounts)
    opCounts[kind.name] = kind.count;
  return {{"index", step.index.value},
          {"pass", pass.name},
          {"options", pass.options},
          {"stage", orNull(pass.stage)},
          {"scope", orNull(pass.scope)},
          {"parent", pass.parent ? *pass.parent : QJsonValue()},
          {"partial", step.doubts.isPartial},
          {"doubt", orNull(step.doubts.description())},
          {"status", nameOf(step.status)},
          {"changed", step.changed},
          {"ops", step.ops},
          {"traced", step.traced},
          {"op_counts", opCounts},
          {"ms", std::round(step.milliseconds * 1000) / 1000},
          {"diagnostics", diagnostics},
          {"findings", cli::jsonOf(step.report.value_or(Report()).findings)},
          {"printed", step.printed},
          {"cause", orNull(step.cause)},
          {"pattern", orNull(step.work.value_or(Work()).pattern)},
          {"op", orNull(step.work.value_or(Work()).opName)},
          {"patterns", QJsonArray::fromStringList(step.patterns)},
          {"backtrace", QJsonArray::fromStringList(step.backtrace)}};
}

} // namespace

QJsonArray jsonOf(const QList<Finding>& findings) {
  QJsonArray array;
  for (const Finding& finding : findings) {
    const Measure measure = finding.measure.value_or(Measure());
    array += placed(finding.subject.source,
                    {{"kind", nameOf(finding.kind)},
                     {"op", orNull(finding.opName)},
                     {"message", finding.message},
                     {"cause", finding.cause.isEmpty() ? finding.message : finding.cause},
                     {"fix", orNull(finding.fix.sentence)},
                     {"quantity", orNull(measure.quantity)},
                     {"value", measure.value ? *measure.value : QJsonValue()},
                     {"limit", orNull(measure.limit)},
                     {"maximum", finding.measure ? measure.maximum : QJsonValue()}});
  }
  return array;
}

QJsonObject jsonOf(const InputInfo& inputInfo) {
  QJsonArray upgrades;
  for (const Upgrade& upgrade : inputInfo.upgrades)
    upgrades += QJsonObject{{"change", upgrade.change}, {"count", upgrade.count}};
  QJsonArray runLines;
  for (const RunLine& runLine : inputInfo.runLines)
    runLines += QJsonObject{{"line", runLine.line},
                            {"pipeline", optPipelineOf(runLine.pipeline.passes)},
                            {"refusal", orNull(runLine.refusal)}};
  return {{"kind", inputInfo.source.kind},
          {"upgrades", upgrades},
          {"offers_upgrade", inputInfo.offersUpgrade},
          {"unknown_dialects", QJsonArray::fromStringList(inputInfo.unknownDialects)},
          {"parts", QJsonArray::fromStringList(inputInfo.parts)},
          {"run_lines", runLines}};
}

QJsonArray jsonOfSteps(const Session& session) {
  QJsonArray array;
  for (const Step& step : session.steps())
    array += jsonOf(step, session.plan()[step.index.value]);
  return array;
}

void printJson(const QJsonObject& document) {
  std::fputs(QJsonDocument(document).toJson().constData(), stdout);
}

int fail(const Request& request, const Error& error, QJsonObject document) {
  if (request.json && error.fault != Fault::Request) {
    document["error"] = error.message;
    printJson(document);
  }
  return fail(error);
}

void describe(QJsonObject& object, const Mismatch& mismatch) {
  object["difference"] = mismatch.placedDescription();
  if (!mismatch.cause.isEmpty()) {
    for (const char* field : {"position", "expected", "observed", "wrong"})
      object[field] = QJsonValue();
    return;
  }
  const bool hasElement = mismatch.comparison.isSameShape;
  const qint64 worst = mismatch.comparison.worst;
  object["position"] =
      hasElement ? jsonOfShape(positionOf(worst, mismatch.expected.shape)) : QJsonValue();
  object["expected"] =
      hasElement ? jsonOfElement(mismatch.expected, worst) : jsonOfShape(mismatch.expected.shape);
  object["observed"] =
      hasElement ? jsonOfElement(mismatch.observed, worst) : jsonOfShape(mismatch.observed.shape);
  object["wrong"] = hasElement ? mismatch.comparison.wrongCount : QJsonValue();
}

QJsonValue jsonOfElement(const Tensor& tensor, qint64 index) {
  if (!tensor.type.isFloat())
    return tensor.real(index) > 0 && tensor.integer(index) < 0 ? QJsonValue(tensor.real(index))
                                                               : tensor.integer(index);
  return std::isfinite(tensor.real(index)) ? QJsonValue(tensor.textAt(index).toDouble())
                                           : tensor.textAt(index);
}

QJsonValue jsonOfShape(const Shape& shape) {
  QJsonArray extents;
  for (const qint64 extent : shape)
    extents += extent;
  return extents;
}

} // namespace passlens::cli
