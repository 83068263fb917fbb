#pragma once

#include "core/client/run/run_settings.h"
#include "core/client/run/timeline.h"
#include "core/model/run/breakpoint.h"

#include <QComboBox>

namespace passlens {

/// Lets the user choose a breakpoint, and offers the names that occur in this run.
class BreakpointChooser : public QWidget {
  Q_OBJECT

public:
  BreakpointChooser(RunSettings& settings, const Timeline& passes);

  /// Gives the focus to the name field, or to the kind if that needs no name.
  void ask();

signals:
  void confirmed();

protected:
  void showEvent(QShowEvent* event) override;

private:
  void listNames();
  void showBreakpoint();

  RunSettings& settings_;
  const Timeline& passes_;
  QComboBox* kind_;
  QComboBox* name_;
};

} // namespace passlens
