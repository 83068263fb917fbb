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

  /// Takes one .npy file for each argument, in order.
  void useFiles(const QStringList& paths);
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
};

} // namespace passlens
