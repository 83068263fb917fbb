#pragma once

#include "widgets/frame/pane.h"

#include <QListWidget>

namespace passlens {

/// The patterns that the current pass tried in vain on the selected op, with their reasons.
class WhyNotView : public Pane {
  Q_OBJECT

public:
  explicit WhyNotView(Timeline& shown);

private:
  Task<> refresh() override;
  void showRefusals(const QList<Rewrite>& refusals, const QString& pass);

  QListWidget* list_;
};

} // namespace passlens
