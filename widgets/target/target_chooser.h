#pragma once

#include "core/client/analysis/target_check.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace passlens {

/// The TOSA level, and a button that opens the profiles and extensions.
class TargetChooser : public QWidget {
  Q_OBJECT

public:
  explicit TargetChooser(TargetCheck& check);

  void showChoices() { button_->showMenu(); }

private:
  using Boxes = QList<QCheckBox*>;

  QWidget* makePanel();
  Boxes makeBoxes(const QStringList& names, std::optional<QStringList> TargetChoice::* part,
                  QStringList Target::* current);
  void showTarget();

  TargetCheck& check_;
  QComboBox* level_;
  QPushButton* button_;
  QPushButton* reset_;
  Boxes boxes_;
};

} // namespace passlens
