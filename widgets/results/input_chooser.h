#pragma once

#include "core/client/analysis/execution_results.h"

#include <QComboBox>
#include <QSpinBox>

namespace passlens {

/// The function to execute, and where its inputs come from.
class InputChooser : public QWidget {
  Q_OBJECT

public:
  explicit InputChooser(ExecutionResults& results);

  /// Opens the dialog that gives each argument and result its array, with these files added.
  void openDialog(const QStringList& paths = {});
  void chooseFiles();
  void usePreset(InputPreset preset);

signals:
  void failed(const passlens::Error& error);

private:
  void showSetup();

  ExecutionResults& results_;
  QComboBox* entry_;
  QComboBox* source_;
  QSpinBox* seed_;
  Job opening_;
};

} // namespace passlens
