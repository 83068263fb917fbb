#pragma once

#include "core/model/execution/verdict.h"
#include "core/model/run/input_info.h"
#include "core/render/report/graph_markup.h"

namespace passlens {

/// The views of one IR, shared by the step that made it and by the following steps that left it
/// unchanged or have no IR.
struct Panes {
  StepIndex first;
  StepIndex last;
  Markup ir;
  /// The diff is empty if the page lacks the step before.
  Markup diff;
  Markup graph;
};

struct ReportContent {
  QString fileName;
  QString preset;
  QString mlirVersion;
  /// The target is unset if the file could not be checked.
  std::optional<Target> target;
  InputInfo inputInfo;
  QStringList notes;
  Plan plan;
  /// Holds the input, and then consecutive steps up to the last one.
  QList<Step> steps;
  std::map<StepIndex, QList<Problem>> problems;
  QList<Panes> panes;
  DarkColours darkColours;
  std::optional<Verdict> verdict;

  /// Returns the step that changes the result, or null if none of those on the page does.
  const Step* wrongStep() const;
};

/// The page has no script. A row of the timeline is a link to itself, and the style sheet shows
/// whatever has the class of the row that is the target.
QByteArray pageOf(const ReportContent& content);

} // namespace passlens
