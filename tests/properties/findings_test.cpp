#include "tests/engine/finished_engine.h"
#include "tests/properties/limit_samples.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <QRegularExpression>
#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

std::set<int> linesThatMlirRejects(const QByteArray& source, const Target& target) {
  const QString extensions =
      target.extensions.isEmpty() ? "" : " extensions=" + target.extensions.join(',');
  const QString errors = runMlirOpt({QString("--tosa-attach-target=level=%1 profiles=%2%3")
                                         .arg(target.level, target.profiles.join(','), extensions),
                                     "--tosa-validate=strict-op-spec-alignment"},
                                    source)
                             .err;
  std::set<int> lines;
  for (const auto& error : QRegularExpression(R"(<stdin>:(\d+):\d+: error)").globalMatch(errors))
    lines.insert(error.captured(1).toInt());
  return lines;
}

/// The differences that the samples can have. docs/validation.md lists them all.
bool isKnownDifference(const Finding& note, const QList<Finding>& findings) {
  const auto isAtNote = [&](const Finding& finding) { return finding.subject == note.subject; };
  // MLIR does not check that a slice stays inside its input.
  if (const auto found = std::ranges::find_if(findings, isAtNote); found != findings.end())
    return found->cause == "a slice out of bounds";
  // It holds the padding's length to MAX_RANK, and counts a function's body as a level of nesting.
  return (note.opName == "tosa.pad" && note.message.contains("MAX_RANK")) ||
         (note.opName == "tosa.cond_if" && note.message.contains("MAX_NESTING"));
}

} // namespace

RC_GTEST_PROP(Findings, AreOnTheOpsThatMlirRejectsButWhereANoteSaysOtherwise, ()) {
  QByteArray source;
  for (int index = 0; index < 12; ++index)
    source += drawLimitSample("f" + QString::number(index)).function.toUtf8();
  Target target = defaultTarget();
  target.level = drawFrom<QString>({"8k", "8k", "8k", "none"});
  if (drawBetween(0, 3) == 0) {
    target.profiles = {drawFrom(allProfiles())};
    target.extensions = drawFrom<QStringList>({{}, {"controlflow"}});
  }
  RC_LOG() << source.toStdString();

  FinishedEngine run(source, "");
  RC_ASSERT(run.steps[0].diagnostics.value(0).message.toStdString() == "");
  std::set<int> lines;
  const Report report =
      run.ask(protocol::AskReport{{}, {target.level, target.profiles, target.extensions}});
  for (const Finding& finding : report.findings)
    lines.insert(finding.subject.source.line);
  for (const Finding& note : report.notes) {
    RC_LOG() << note.message.toStdString() << '\n';
    RC_ASSERT(isKnownDifference(note, report.findings));
    if (lines.erase(note.subject.source.line) == 0)
      lines.insert(note.subject.source.line);
  }
  RC_ASSERT(lines == linesThatMlirRejects(source, target));
}

RC_GTEST_PROP(Findings, HaveEveryValueThatIsOverALimit, ()) {
  for (int round = 0; round < 4; ++round) {
    const LimitSample sample = drawLimitSample("f");
    RC_LOG() << sample.function.toStdString();
    std::set<qint64> values;
    for (const Finding& finding : FinishedEngine(sample.function.toUtf8(), "").findings())
      if (finding.measure && finding.measure->value && finding.measure->limit != "MAX_LOG2_SIZE")
        values.insert(*finding.measure->value);
    RC_ASSERT(values == sample.excesses);
  }
}

} // namespace passlens::test
