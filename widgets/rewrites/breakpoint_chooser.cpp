#include "widgets/rewrites/breakpoint_chooser.h"

#include "widgets/frame/controls.h"

#include <QCompleter>
#include <QLineEdit>

#include <set>

namespace passlens {

BreakpointChooser::BreakpointChooser(RunSettings& settings, const Timeline& passes)
    : settings_(settings), passes_(passes), kind_(new QComboBox), name_(new QComboBox) {
  kind_->setAccessibleName("Kind of breakpoint");
  kind_->addItems({"a pattern", "an op that appears", "an op that disappears",
                   "a change to the selected op", "a diagnostic"});
  name_->setAccessibleName("Breakpoint");
  name_->setEditable(true);
  name_->setInsertPolicy(QComboBox::NoInsert);
  name_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  name_->setMinimumContentsLength(18);
  name_->lineEdit()->setPlaceholderText("Its name");
  name_->completer()->setCompletionMode(QCompleter::PopupCompletion);
  name_->completer()->setFilterMode(Qt::MatchContains);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(plainLabel("Run to", "faint"));
  row->addWidget(kind_);
  row->addWidget(name_, 1);

  const auto take = [this] {
    settings_.setBreakpoint(
        {static_cast<Breakpoint::Kind>(kind_->currentIndex()), name_->currentText().trimmed()});
  };
  connect(kind_, &QComboBox::currentIndexChanged, this, take);
  connect(name_, &QComboBox::editTextChanged, this, take);
  connect(&settings, &RunSettings::breakpointChanged, this, &BreakpointChooser::showBreakpoint);
  connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointChooser::listNames);
  connect(&passes, &Timeline::ended, this, &BreakpointChooser::listNames);
  connect(name_->lineEdit(), &QLineEdit::returnPressed, this, &BreakpointChooser::confirmed);
}

void BreakpointChooser::showBreakpoint() {
  const Breakpoint chosen = settings_.breakpoint();
  const QSignalBlocker quietKind(kind_);
  const QSignalBlocker quietName(name_);
  kind_->setCurrentIndex(static_cast<int>(chosen.kind));
  if (name_->currentText().trimmed() != chosen.name)
    name_->setEditText(chosen.name);
  name_->setEnabled(chosen.needsName());
}

void BreakpointChooser::ask() {
  (name_->isEnabled() ? name_ : kind_)->setFocus();
}

void BreakpointChooser::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  listNames();
}

void BreakpointChooser::listNames() {
  const Breakpoint chosen = settings_.breakpoint();
  std::set<QString> names;
  for (const Step& step : passes_.steps()) {
    if (chosen.kind == Breakpoint::Kind::Pattern)
      names.insert(step.patterns.begin(), step.patterns.end());
    else
      for (const OpCount& kind : step.opCounts)
        names.insert(kind.name);
  }
  const QSignalBlocker quiet(name_);
  name_->clear();
  name_->addItems({names.begin(), names.end()});
  name_->setCurrentIndex(-1);
  name_->setEditText(chosen.name);
}

} // namespace passlens
