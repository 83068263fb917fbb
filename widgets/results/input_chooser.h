#pragma once

#include "core/client/trials.h"

#include <QComboBox>
#include <QSpinBox>

namespace passlens {

/// The function to execute, and where its inputs come from.
class InputChooser : public QWidget {
  Q_OBJECT

public:
  explicit InputChooser(Trials& trials);

  /// One .npy file for each argument, in order.
  void useFiles(const QStringList& paths);
  void chooseFiles();
  void usePreset(InputPreset preset);

signals:
  void failed(const passlens::Error& error);

private:
  void showSetup();

  Trials& trials_;
  QComboBox* entry_;
  QComboBox* source_;
  QSpinBox* seed_;
};

} // namespace passlens
