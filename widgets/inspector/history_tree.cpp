#include "widgets/inspector/history_tree.h"

#include "core/model/common/words.h"
#include "core/model/text/tokens.h"
#include "widgets/frame/controls.h"
#include "widgets/style/theme.h"

#include <QHeaderView>

#include <set>

namespace passlens {
namespace {

/// A constant can have been merged from thousands.
constexpr int mostRowsOfBranch = 100;

class HistoryRows {
public:
  HistoryRows(const History& history, const Timeline& timeline)
      : history_(history), timeline_(timeline) {
    for (const Relative& relative : history.relatives)
      relatives_[relative.id] = &relative;
    for (const Descent& descent : history.descents)
      descents_.emplace(descent.from, descent);
  }

  void addTo(QTreeWidgetItem* root) {
    std::set<OpId> derived;
    for (const Descent& descent : history_.descents)
      derived.insert(descent.to);
    for (const Relative& relative : history_.relatives)
      if (relative.first.value == 0 || !derived.contains(relative.id))
        addOp(root, relative, relative.first);
  }

private:
  /// Returns null once the branch is full.
  QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& text, StepIndex step,
                          OpId op) const {
    if (parent->childCount() >= mostRowsOfBranch) {
      QTreeWidgetItem* rest = parent->childCount() > mostRowsOfBranch
                                  ? parent->child(mostRowsOfBranch)
                                  : new QTreeWidgetItem(parent);
      rest->setData(1, Qt::UserRole, rest->data(1, Qt::UserRole).toInt() + 1);
      rest->setText(0, "and " + grouped(rest->data(1, Qt::UserRole).toInt()) + " more");
      return nullptr;
    }
    auto* row = new QTreeWidgetItem(
        parent,
        {text,
         QString(timeline_.source().hasRewriteSteps ? "rewrite %1" : "step %1").arg(step.value)});
    row->setData(0, Qt::UserRole, QVariant::fromValue(Pick{step, {op}}));
    for (const int column : {0, 1}) {
      row->setForeground(column, theme().faint);
      row->setToolTip(column, plainToolTip(text + '\n' + timeline_.titleOf(step)));
    }
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    return row;
  }

  void addOp(QTreeWidgetItem* parent, const Relative& op, StepIndex since) {
    QTreeWidgetItem* row = addRow(parent, op.name, since, op.id);
    if (!row)
      return;
    row->setForeground(0, theme().dialects[dialectColourIndex(dialectOf(op.name.toStdString()))]);
    if (since.value == 0 && op.source)
      row->setText(1, QString("line %1").arg(op.source.line));
    if (since <= current_ && current_ <= op.last) {
      QFont bold = row->font(0);
      bold.setBold(true);
      row->setFont(0, bold);
      for (QTreeWidgetItem* outer = row; outer; outer = outer->parent())
        outer->setExpanded(true);
    }
    // An op with several parents has its own branch once.
    if (!shown_.insert(op.id).second)
      return;
    for (const StepIndex step : op.changedIn)
      addRow(row, "changed by " + plan_.value(step.value).name, step, op.id);
    const auto [first, end] = descents_.equal_range(op.id);
    for (auto entry = first; entry != end; ++entry)
      addOp(row, *relatives_.at(entry->second.to), entry->second.step);
    if (op.last < history_.horizon &&
        std::none_of(first, end, [&](const auto& entry) { return entry.second.step > op.last; }))
      addRow(row,
             op.isLost ? QString("lost at step %1").arg(op.last.next().value)
                       : "removed by " + plan_.value(op.last.next().value).name,
             op.last.next(), op.id);
  }

  const History& history_;
  const Timeline& timeline_;
  Plan plan_ = timeline_.plan();
  StepIndex current_ = timeline_.current();
  std::unordered_map<OpId, const Relative*> relatives_;
  std::multimap<OpId, Descent> descents_;
  std::set<OpId> shown_;
};

} // namespace

HistoryTree::HistoryTree() {
  styleAsList(this, "History of the op");
  setRootIsDecorated(true);
  setIndentation(12);
  setColumnCount(2);
  setHeaderHidden(true);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  const auto choose = [this](const QTreeWidgetItem* row) {
    if (const QVariant pick = row->data(0, Qt::UserRole); pick.isValid())
      emit chosen(pick.value<Pick>());
  };
  connect(this, &QTreeWidget::itemClicked, this, choose);
  connect(this, &QTreeWidget::itemActivated, this, choose);
}

void HistoryTree::showHistory(const History& history, const Timeline& timeline) {
  clear();
  HistoryRows(history, timeline).addTo(invisibleRootItem());
}

} // namespace passlens
