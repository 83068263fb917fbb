#pragma once

#include "core/model/formats/reading.h"
#include "widgets/report/graph_markup.h"

namespace passlens {

/// One IR as the page shows it: for the step that made it, and for those after it that have no
/// other.
struct Panes {
  StepIndex first;
  StepIndex last;
  Markup ir;
  /// Empty if the page lacks the step before.
  Markup diff;
  Markup graph;
};

struct ReportContent {
  QString fileName;
  QString preset;
  QString mlirVersion;
  /// Unless the file could not be checked.
  std::optional<Target> target;
  Reading reading;
  QStringList notes;
  Plan plan;
  /// The input, and an unbroken run of steps up to the last.
  QList<Step> steps;
  std::map<StepIndex, QList<Problem>> problems;
  QList<Panes> panes;
  DarkColours darkColours;
};

/// The page has no script. A row of the timeline is a link to itself, and the style sheet shows
/// whatever has the class of the row that is the target.
QByteArray pageOf(const ReportContent& content);

} // namespace passlens
