#pragma once

#include "app/window/export_actions.h"
#include "app/window/file_actions.h"
#include "core/client/reducer.h"

namespace passlens {

/// Reducing the open file, with its progress and its result as a notice.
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
  /// Keeps the smallest so far.
  void finish(bool isComplete);

  Workbench& workbench_;
  NoticeBar& notices_;
  FileActions& files_;
  ExportActions& exports_;
  std::unique_ptr<Reducer, DeleteLater> reducer_;
  /// The run that is being reduced, or whose report this is.
  std::weak_ptr<Session> reduced_;
  QString report_;
  bool copiesReport_ = false;
};

} // namespace passlens
