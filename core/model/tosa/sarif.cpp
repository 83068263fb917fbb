#include "core/model/tosa/sarif.h"

#include "core/model/text/page.h"

#include <QJsonArray>
#include <QUrl>

#include <array>

namespace passlens {
namespace {

struct SarifRule {
  /// The id is the name of a limit, or the kind of a finding that has no limit.
  const char* id;
  const char* summary;
  const char* description;
};

constexpr auto sarifRules = std::to_array<SarifRule>({
    {"MAX_RANK", "A tensor's rank is over the limit",
     "Each operand and result must have a known rank that the target's level allows."},
    {"MAX_LOG2_SIZE", "A tensor's size is over the limit",
     "Each tensor must have static dimensions, and no more bytes than the target's level allows."},
    {"MAX_KERNEL", "A kernel is over the limit",
     "A kernel, its padding, the dilated kernel, and the height and width of an FFT "
     "must be within the target's level."},
    {"MAX_STRIDE", "A stride is over the limit",
     "Each stride of a convolution or a pool must be within the target's level."},
    {"MAX_SCALE", "A resize's scale is over the limit",
     "The factor by which a resize enlarges each axis must be within the target's level."},
    {"MAX_NESTING", "Regions are nested too deeply",
     "The number of cond_if and while_loop ops around a region must be within the target's level."},
    {"MAX_TENSOR_LIST_SIZE", "A list of tensors is over the limit",
     "The number of inputs and outputs of concat, custom, cond_if and while_loop must be within "
     "the target's level."},
    {"level", "An op breaks the target's level",
     "Each op must keep to the limits of the target's level."},
    {"profile", "The target lacks a profile or an extension",
     "Each op and element type must belong to a profile or an extension that the target has."},
    {"constant", "An operand is not a constant",
     "Without the dynamic extension, some operands must be known at compile time."},
    {"variable", "A variable is misused",
     "A variable must be declared once, before its use, and be used with its own type."},
    {"other", "The IR is not valid",
     "The file must parse and verify, and keep the shape and ERROR_IF rules of the TOSA "
     "specification."},
});

/// SARIF reads braces as placeholders, and `[text](target)` as a link.
QJsonObject sarifMessageOf(QString text) {
  return {{"text", text.replace('{', "{{").replace('}', "}}").replace("](", "] (")}};
}

QJsonArray describedRules() {
  QJsonArray rules;
  for (const SarifRule& rule : sarifRules)
    rules += QJsonObject{{"id", rule.id},
                         {"shortDescription", sarifMessageOf(rule.summary + QString('.'))},
                         {"fullDescription", sarifMessageOf(rule.description)},
                         {"defaultConfiguration", QJsonObject{{"level", "error"}}}};
  return rules;
}

int ruleIndexOf(const Finding& finding) {
  const auto ruleNamed = [](const QString& id) {
    return std::ranges::find_if(sarifRules, [&](const SarifRule& rule) { return id == rule.id; });
  };
  const auto* rule = ruleNamed(finding.measure.value_or(Measure()).limit);
  return static_cast<int>((rule == sarifRules.end() ? ruleNamed(nameOf(finding.kind)) : rule) -
                          sarifRules.begin());
}

QJsonObject sarifPropertiesOf(const Finding& finding) {
  QJsonObject properties{{"kind", nameOf(finding.kind)}};
  if (!finding.opName.isEmpty())
    properties["op"] = finding.opName;
  if (!finding.fix.sentence.isEmpty())
    properties["fix"] = finding.fix.sentence;
  if (const auto& measure = finding.measure) {
    properties["quantity"] = measure->quantity;
    properties["limit"] = measure->limit;
    properties["maximum"] = measure->maximum;
    if (measure->value)
      properties["value"] = *measure->value;
  }
  return properties;
}

/// MLIR counts a column in bytes, and the log in UTF-16 code units.
QJsonObject sarifRegionOf(Position position, const std::vector<std::string_view>& lines) {
  // An error at the end of a file is on the line after the last.
  const std::string_view line = position.line <= std::ssize(lines) ? lines[position.line - 1] : "";
  const QByteArrayView start(line.substr(0, std::max(position.column - 1, 0)));
  return {{"startLine", position.line}, {"startColumn", QString::fromUtf8(start).size() + 1}};
}

/// Adds the message and the location, which results and notifications share, to `restOf` each.
QJsonArray sarifEntriesOf(const QList<Finding>& findings, const CheckedFile& file,
                          QJsonObject (*restOf)(const Finding&)) {
  const std::vector<std::string_view> lines = splitLines(viewOf(file.text));
  const QJsonObject artifact{{"uri", QString(QUrl::toPercentEncoding(file.relativePath, "/"))}};
  QJsonArray entries;
  for (const Finding& finding : findings) {
    QJsonObject place{{"artifactLocation", artifact}};
    if (finding.subject.source && !lines.empty())
      place["region"] = sarifRegionOf(finding.subject.source, lines);
    const QString subject = finding.opName.isEmpty() ? "" : finding.opName + ": ";
    QJsonObject entry = restOf(finding);
    entry["message"] = sarifMessageOf(subject + finding.message);
    entry["locations"] = QJsonArray{QJsonObject{{"physicalLocation", place}}};
    entries += entry;
  }
  return entries;
}

QJsonObject sarifResultOf(const Finding& finding) {
  const int rule = ruleIndexOf(finding);
  return {{"ruleId", sarifRules[rule].id},
          {"ruleIndex", rule},
          {"level", "error"},
          {"properties", sarifPropertiesOf(finding)}};
}

} // namespace

QJsonObject sarifOf(const Result<Report>& report, const CheckedFile& file) {
  const QJsonObject driver{
      {"name", "Passlens"}, {"semanticVersion", PASSLENS_VERSION}, {"rules", describedRules()}};
  QJsonObject run{{"tool", QJsonObject{{"driver", driver}}}, {"columnKind", "utf16CodeUnits"}};
  QJsonObject invocation{{"executionSuccessful", static_cast<bool>(report)}};
  if (report) {
    run["results"] = sarifEntriesOf(report->findings, file, sarifResultOf);
    if (!report->notes.isEmpty())
      invocation["toolExecutionNotifications"] = sarifEntriesOf(
          report->notes, file, [](const Finding&) { return QJsonObject{{"level", "note"}}; });
    run["properties"] = QJsonObject{{"target", descriptionOf(report->target)}};
  } else {
    invocation["toolExecutionNotifications"] = QJsonArray{
        QJsonObject{{"level", "error"}, {"message", sarifMessageOf(report.error().message)}}};
  }
  run["invocations"] = QJsonArray{invocation};
  return {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                      "sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", QJsonArray{run}}};
}

} // namespace passlens
