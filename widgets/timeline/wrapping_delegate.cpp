#include "widgets/timeline/wrapping_delegate.h"

#include <QHeaderView>

namespace passlens {

WrappingDelegate::WrappingDelegate(QTreeView* view) : QStyledItemDelegate(view), view_(view) {
  view->setWordWrap(true);
  view->setUniformRowHeights(false);
  view->setItemDelegateForColumn(0, this);
  connect(view->header(), &QHeaderView::sectionResized, this, [this](int column) {
    if (column == 0)
      emit sizeHintChanged({});
  });
}

QSize WrappingDelegate::sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const {
  // The icon and the style's margins take this much of a row.
  constexpr int reserved = 36;
  int room = view_->columnWidth(0) - reserved;
  for (QModelIndex outer = index; outer.isValid(); outer = outer.parent())
    room -= view_->indentation();
  const QFontMetrics metrics(index.data(Qt::FontRole).value<QFont>().resolve(option.font));
  const QString text = index.data().toString();
  const int height =
      metrics.horizontalAdvance(text) <= room
          ? metrics.height()
          : metrics.boundingRect(0, 0, std::max(room, 40), 0, Qt::TextWordWrap, text).height();
  return {room, std::min(height, 4 * metrics.height()) + 6};
}

} // namespace passlens
