#include "widgets/pipeline/pass_picker.h"

#include "widgets/frame/controls.h"

#include <QHeaderView>

namespace passlens {
namespace {

/// Ranks a pass for a search, where lower is better. Returns nullopt if a word does not match.
std::optional<int> distanceOf(const PassInfo& pass, const QStringList& words) {
  QString details = pass.description;
  for (const OptionInfo& option : pass.options)
    details += ' ' + option.name;
  int distance = pass.name == words.join('-') ? 0 : 1;
  for (const QString& word : words) {
    if (pass.name.contains(word, Qt::CaseInsensitive))
      continue;
    if (!details.contains(word, Qt::CaseInsensitive))
      return std::nullopt;
    ++distance;
  }
  return distance;
}

} // namespace

PassPicker::PassPicker(const PassCatalog& catalog)
    : catalog_(catalog), field_(new QLineEdit), results_(new QTreeWidget) {
  field_->setPlaceholderText("Search all passes");
  field_->setAccessibleName("Search all passes");
  field_->setClearButtonEnabled(true);
  QToolButton* add = iconButton("add", "Add");
  add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  add->setToolTip("Add the pass after the one that is chosen in the pipeline (Enter)");
  styleAsList(results_, "All passes");
  results_->setColumnCount(2);
  results_->setHeaderHidden(true);
  results_->header()->setStretchLastSection(true);
  results_->setColumnWidth(0,
                           fontMetrics().horizontalAdvance("convert-elementwise-to-linalg") + 30);
  QVBoxLayout* column = tightColumn(this);
  QHBoxLayout* strip = addStrip(column);
  strip->addWidget(field_);
  strip->addWidget(add);
  column->addWidget(results_);
  setFocusProxy(field_);
  steerFrom(field_, results_);

  connect(&catalog, &PassCatalog::loaded, this, &PassPicker::search);
  connect(field_, &QLineEdit::textChanged, this, &PassPicker::search);
  connect(field_, &QLineEdit::returnPressed, this, &PassPicker::pickCurrent);
  connect(add, &QToolButton::clicked, this, &PassPicker::pickCurrent);
  connect(results_, &QTreeWidget::itemActivated, this, &PassPicker::pickCurrent);
  const auto highlight = [this](const QTreeWidgetItem* item) {
    if (item)
      emit highlighted(item->text(0));
  };
  connect(results_, &QTreeWidget::currentItemChanged, this, highlight);
  connect(results_, &QTreeWidget::itemClicked, this, highlight);
}

void PassPicker::search() {
  const QStringList words = field_->text().split(' ', Qt::SkipEmptyParts);
  std::multimap<int, const PassInfo*> found;
  for (const PassInfo& pass : catalog_.passes())
    if (const auto distance = distanceOf(pass, words))
      found.emplace(*distance, &pass);
  results_->clear();
  for (const auto& [distance, pass] : found) {
    auto* item = new QTreeWidgetItem(results_, {pass->name, pass->description});
    item->setToolTip(0, plainToolTip(pass->name));
    item->setToolTip(1, plainToolTip(pass->description));
  }
  if (!words.isEmpty())
    results_->setCurrentItem(results_->topLevelItem(0));
}

void PassPicker::pickCurrent() {
  if (const QTreeWidgetItem* item = results_->currentItem())
    emit picked(item->text(0));
}

} // namespace passlens
