#include "widgets/target/target_chooser.h"

#include "widgets/frame/controls.h"

#include <QMenu>
#include <QWidgetAction>

namespace passlens {

TargetChooser::TargetChooser(TargetCheck& check)
    : check_(check), level_(new QComboBox), button_(new QPushButton),
      reset_(new QPushButton("Use the file's target, or the default")) {
  level_->setAccessibleName("TOSA level");
  for (const QString& level : allLevels())
    level_->addItem(level == "none" ? "No level" : "Level " + level.toUpper(), level);
  // The menu holds a panel rather than entries, so that it stays open while boxes are ticked.
  auto* menu = new QMenu(button_);
  auto* panel = new QWidgetAction(menu);
  panel->setDefaultWidget(makePanel());
  menu->addAction(panel);
  button_->setMenu(menu);
  button_->setAccessibleName("TOSA profiles and extensions");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(level_);
  row->addWidget(button_);

  connect(level_, &QComboBox::activated, this, [this] {
    TargetChoice choice = check_.choice();
    choice.level = level_->currentData().toString();
    check_.setChoice(choice);
  });
  connect(menu, &QMenu::aboutToShow, boxes_.first(), qOverload<>(&QWidget::setFocus),
          Qt::QueuedConnection);
  connect(reset_, &QPushButton::clicked, this, [this] { check_.setChoice({}); });
  connect(&check, &TargetCheck::changed, this, &TargetChooser::showTarget);
  showTarget();
}

QWidget* TargetChooser::makePanel() {
  // A menu would take Tab for itself.
  struct Panel : QWidget {
    bool focusNextPrevChild(bool next) override {
      QWidget* widget = focusWidget() ? focusWidget() : this;
      do
        widget = next ? widget->nextInFocusChain() : widget->previousInFocusChain();
      while (!qobject_cast<QAbstractButton*>(widget) || !isAncestorOf(widget) ||
             !widget->isEnabled());
      widget->setFocus(Qt::TabFocusReason);
      return true;
    }
  };
  constexpr int columns = 3;
  auto* panel = new Panel;
  auto* grid = new QGridLayout(panel);
  const auto addGroup = [&](const QString& title, const Boxes& boxes) {
    const int top = grid->rowCount();
    grid->addWidget(plainLabel(title, "title"), top, 0, 1, columns);
    for (int index = 0; index < boxes.size(); ++index)
      grid->addWidget(boxes[index], top + 1 + index / columns, index % columns);
    boxes_ += boxes;
  };
  addGroup("Profiles", makeBoxes(allProfiles(), &TargetChoice::profiles, &Target::profiles));
  addGroup("Extensions",
           makeBoxes(allExtensions(), &TargetChoice::extensions, &Target::extensions));
  grid->addWidget(reset_, grid->rowCount(), 0, 1, columns);
  return panel;
}

TargetChooser::Boxes TargetChooser::makeBoxes(const QStringList& names,
                                              std::optional<QStringList> TargetChoice::* part,
                                              QStringList Target::* current) {
  Boxes boxes;
  for (const QString& name : names) {
    boxes += new QCheckBox(isDraftExtension(name) ? name + " (1.1 draft)" : name);
    boxes.last()->setObjectName(name);
    connect(boxes.last(), &QCheckBox::clicked, this, [this, name, part, current](bool isOn) {
      TargetChoice choice = check_.choice();
      QStringList& chosen = (choice.*part).emplace(check_.target().*current);
      chosen.removeAll(name);
      if (isOn)
        chosen += name;
      check_.setChoice(choice);
    });
  }
  return boxes;
}

void TargetChooser::showTarget() {
  const Target target = check_.target();
  level_->setCurrentIndex(level_->findData(target.level));
  for (QCheckBox* box : boxes_)
    box->setChecked((target.profiles + target.extensions).contains(box->objectName()));
  button_->setText(
      (target.profiles.isEmpty() ? "no profile" : target.profiles.join(", ").remove("pro_")) +
      QString(" +%1").arg(target.extensions.size()));
  button_->setToolTip(descriptionOf(target));
  reset_->setEnabled(check_.choice() != TargetChoice());
}

} // namespace passlens
