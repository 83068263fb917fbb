#pragma once

#include "widgets/frame/pane.h"

#include <QTreeWidget>

namespace passlens {

/// How many ops of each kind the current step has, and what its pass added and removed.
class OpCountsView : public Pane {
  Q_OBJECT

public:
  explicit OpCountsView(Timeline& shown);

private:
  Task<> refresh() override;

  QTreeWidget* table_;
};

} // namespace passlens
