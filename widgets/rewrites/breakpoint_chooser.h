#pragma once

#include "core/client/workbench.h"
#include "core/model/breakpoint.h"

#include <QComboBox>

namespace passlens {

/// What to run to, with the names that this run has to choose from.
class BreakpointChooser : public QWidget {
  Q_OBJECT

public:
  explicit BreakpointChooser(Workbench& workbench);

  /// Gives the keyboard to the name.
  void ask();

signals:
  void confirmed();

protected:
  void showEvent(QShowEvent* event) override;

private:
  void listNames();
  void showBreakpoint();

  Workbench& workbench_;
  QComboBox* kind_;
  QComboBox* name_;
};

} // namespace passlens
