#pragma once

#include "core/client/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace passlens {

/// The TOSA level, and a button that opens the profiles and extensions.
class TargetChooser : public QWidget {
  Q_OBJECT

public:
  explicit TargetChooser(Workbench& workbench);

  void showChoices() { button_->showMenu(); }

private:
  using Boxes = QList<QCheckBox*>;

  QWidget* makePanel();
  Boxes makeBoxes(const QStringList& names, std::optional<QStringList> TargetChoice::* part,
                  QStringList Target::* current);
  void showTarget();

  Workbench& workbench_;
  QComboBox* level_;
  QPushButton* button_;
  QPushButton* reset_;
  Boxes boxes_;
};

} // namespace passlens
