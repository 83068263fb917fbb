#pragma once

#include "core/client/run/timeline.h"

#include <QComboBox>

namespace passlens {

/// Narrows a timeline and its views to one function.
class FunctionChooser : public QComboBox {
  Q_OBJECT

public:
  explicit FunctionChooser(Timeline& timeline);

  void showPopup() override;

protected:
  void focusInEvent(QFocusEvent* event) override;

private:
  /// Lists the functions of the first and the current step, and those that passes ran on.
  Task<> listFunctions();
  void showNames(QStringList names);

  Timeline& timeline_;
  Job listing_;
};

} // namespace passlens
