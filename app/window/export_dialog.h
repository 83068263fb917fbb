#pragma once

#include "core/client/export/exporter.h"
#include "core/client/run/timeline.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace passlens {

/// Asks what to export, in which form, and where to.
class ExportDialog : public QDialog {
  Q_OBJECT

public:
  /// `stem` is the model's path without its extension.
  ExportDialog(QWidget* window, QString stem, const Timeline& timeline, bool isAll);

  void choose(ExportFormat format) { format_->setCurrentText(infoOf(format).title); }

  /// Returns whether each step goes into a file of its own.
  bool isAll() const { return scope_->currentIndex() == 1 && !isReport(); }
  /// Returns the step to export, or the last step of a report.
  StepIndex step() const;
  ExportOptions options() const;
  /// Returns the path of a file, or of a folder if all steps are exported.
  QString path() const;

private:
  bool isReport() const { return options().format == ExportFormat::Html; }
  void suggestPath();
  void review();
  void browse();

  QString stem_;
  Plan plan_;
  StepIndex step_;
  QString title_;
  QComboBox* scope_;
  QComboBox* format_;
  QCheckBox* withLocations_;
  QCheckBox* finishesLowering_;
  QLineEdit* path_;
  QLabel* remark_;
  QPushButton* confirm_;
};

} // namespace passlens
