#pragma once

#include "app/window/export_actions.h"
#include "app/window/file_actions.h"
#include "core/client/analysis/reducer.h"

namespace passlens {

/// Reduces the open file, and shows the progress and the result as a notice.
class ReduceActions : public QObject {
  Q_OBJECT

public:
  ReduceActions(Workbench& workbench, NoticeBar& notices, FileActions& files,
                ExportActions& exports);

  bool hasFault() const { return symptom().has_value(); }
  void reduce(bool copiesReport);
  /// Reduces first, unless that has been done.
  void copyBugReport();

private:
  std::optional<Symptom> symptom() const;
  void copy(const QString& report);
  void showProgress();
  /// Ends the reduction, and writes the smallest input so far to a file.
  void finish(bool isComplete);

  Workbench& workbench_;
  NoticeBar& notices_;
  FileActions& files_;
  ExportActions& exports_;
  std::optional<Reducer> reducer_;
  Job reducing_;
  /// Refers to the run that is being reduced, or that `report_` is about.
  std::weak_ptr<Session> reduced_;
  QString report_;
  bool copiesReport_ = false;
};

} // namespace passlens
