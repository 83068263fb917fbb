#include "core/model/run/step.h"

#include "core/model/common/words.h"

#include <QMap>

#include <algorithm>

namespace passlens {

QString nameOf(StepStatus status) {
  switch (status) {
  case StepStatus::Ok:
    return "ok";
  case StepStatus::Findings:
    return "findings";
  case StepStatus::Failed:
    return "failed";
  case StepStatus::Crashed:
    return "crashed";
  case StepStatus::TimedOut:
    return "timed-out";
  case StepStatus::OutOfMemory:
    return "out-of-memory";
  }
  return {};
}

PassSpec inputPass() {
  return {.name = "input"};
}

Result<StepIndex> findStep(const Plan& plan, const QString& name) {
  const int last = static_cast<int>(plan.size()) - 1;
  if (name == "last")
    return StepIndex{last};
  bool isNumber = false;
  if (const int number = name.toInt(&isNumber); isNumber) {
    if (number < 0 || number > last)
      return Error{QString("there is no step %1: the steps are 0 to %2").arg(number).arg(last)};
    return StepIndex{number};
  }
  for (int index = 0; index <= last; ++index)
    if (plan[index].name == name)
      return StepIndex{index};
  for (int index = last; index > 0 && !name.isEmpty(); --index)
    if (plan[index].stage == name)
      return StepIndex{index};
  return Error{QString("this pipeline has no pass or stage named '%1'").arg(name)};
}

QList<OpTally> tallyOps(const Step& before, const Step& after) {
  QMap<QString, OpTally> byName;
  for (const OpCount& kind : after.opCounts)
    byName[kind.name] = {kind.name, kind.count, kind.count};
  for (const OpCount& kind : before.opCounts) {
    byName[kind.name].name = kind.name;
    byName[kind.name].change -= kind.count;
  }
  QList<OpTally> tallies = byName.values();
  std::ranges::stable_sort(tallies, std::greater(), [](const OpTally& tally) {
    return std::pair(std::abs(tally.change), tally.count);
  });
  return tallies;
}

QString statusTextOf(const Step& step) {
  return step.status == StepStatus::Findings ? counted(step.report->findings.size(), "finding")
                                             : nameOf(step.status);
}

QString Doubts::description() const {
  QStringList sentences;
  for (const QString& doubt :
       {QString(lacksInput ? "the log lacks the input, so this step shows its first dump" : ""), ir,
        pass})
    if (!doubt.isEmpty())
      sentences += sentence(doubt);
  return sentences.join(' ');
}

QString StepEffect::text() const {
  if (!isKnown || !changed)
    return isKnown ? "same" : "?";
  return (growth > 0 ? "+" : growth == 0 ? "±" : "") + grouped(growth);
}

StepEffect effectOf(const Step& before, const Step& after) {
  const bool isKnown = !after.doubts.isChangeUnknown;
  return {after.ops, isKnown && after.changed ? after.growth.value_or(after.ops - before.ops) : 0,
          after.changed, isKnown};
}

QString changeTextOf(const Step& before, const Step& after) {
  return after.hasIr ? effectOf(before, after).text() : "";
}

QString timeTextOf(const Step& step) {
  return step.milliseconds > 0 ? duration(step.milliseconds) : "";
}

void Step::replaceReport(const Report& other) {
  if (!report)
    return;
  report = other;
  status = other.findings.isEmpty() ? StepStatus::Ok : StepStatus::Findings;
}

QStringList Step::numberedFrames(qsizetype most) const {
  QStringList lines;
  for (const QString& frame : backtrace.mid(0, most))
    lines += QString("#%1 %2").arg(lines.size(), -2).arg(frame);
  return lines;
}

int Step::countOf(const QString& opName) const {
  const auto kind = std::ranges::find(opCounts, opName, &OpCount::name);
  return kind == opCounts.end() ? 0 : kind->count;
}

StepIndex firstWithListingOf(const QList<Step>& steps, StepIndex step) {
  while (step.value > 0 && step.value < steps.size() && steps[step.value].sharesListing)
    step = step.previous();
  return step;
}

} // namespace passlens
