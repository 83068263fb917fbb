#pragma once

#include "core/client/exporter.h"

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
  ExportDialog(QWidget* window, QString stem, Plan plan, StepIndex step, bool isAll);

  void choose(ExportFormat format) { format_->setCurrentText(infoOf(format).title); }

  /// Whether each step goes into a file of its own.
  bool isAll() const { return scope_->currentIndex() == 1 && !isReport(); }
  /// The step to export, or the last of a report.
  StepIndex step() const;
  ExportOptions options() const;
  /// A file, or a folder for all steps.
  QString path() const;

private:
  bool isReport() const { return options().format == ExportFormat::Html; }
  void suggestPath();
  void review();
  void browse();

  QString stem_;
  Plan plan_;
  StepIndex step_;
  QComboBox* scope_;
  QComboBox* format_;
  QCheckBox* withLocations_;
  QLineEdit* path_;
  QLabel* remark_;
  QPushButton* confirm_;
};

} // namespace passlens
