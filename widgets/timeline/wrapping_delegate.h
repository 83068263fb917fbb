#pragma once

#include <QStyledItemDelegate>
#include <QTreeView>

namespace passlens {

/// Gives a row of a tree as many lines as the text of its first column needs.
class WrappingDelegate : public QStyledItemDelegate {
public:
  explicit WrappingDelegate(QTreeView* view);

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
  QTreeView* view_;
};

} // namespace passlens
