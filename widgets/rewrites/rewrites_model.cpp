#include "widgets/rewrites/rewrites_model.h"

#include "widgets/frame/controls.h"
#include "widgets/style/theme.h"

namespace passlens {

void RewritesModel::setList(const RewriteList& list) {
  beginResetModel();
  list_ = list;
  endResetModel();
}

int RewritesModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(list_.rewrites.size()) + 2;
}

int RewritesModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : ColumnCount;
}

QString RewritesModel::textAt(int row, int column) const {
  if (row == 0 || row > list_.rewrites.size())
    return column != PatternColumn    ? ""
           : row == 0                 ? "Before the pass"
           : list_.end.killedEngine() ? list_.end.cause
           : list_.end.stopsRun()     ? "The end of the pass, which failed"
                                      : "The end of the pass";
  const Rewrite& rewrite = list_.rewrites[row - 1];
  const int line = rewrite.subject.source.line;
  QStringList change;
  if (!rewrite.added.isEmpty())
    change += QString("+%1").arg(rewrite.added.size());
  if (!rewrite.removed.isEmpty())
    change += QString("−%1").arg(rewrite.removed.size());
  if (change.isEmpty())
    change += !rewrite.reason.isEmpty()   ? "failed"
              : rewrite.touched.isEmpty() ? "same"
                                          : "in place";
  return QStringList{QString::number(row), rewrite.pattern, rewrite.opName,
                     line > 0 ? QString::number(line) : "", change.join(' ')}[column];
}

QVariant RewritesModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid())
    return {};
  const bool isRewrite = index.row() > 0 && index.row() <= list_.rewrites.size();
  if (role == Qt::DisplayRole)
    return textAt(index.row(), index.column());
  if (role == Qt::ForegroundRole && index.row() > 0 && !isRewrite && list_.end.stopsRun())
    return theme().error;
  if (role == Qt::ForegroundRole && (!isRewrite || index.column() == IndexColumn))
    return theme().faint;
  if (role != Qt::ToolTipRole)
    return {};
  QStringList lines{textAt(index.row(), PatternColumn)};
  const Rewrite rewrite = list_.rewrites.value(index.row() - 1);
  if (rewrite.script)
    lines += rewrite.script.title() + (rewrite.reason.isEmpty() ? "" : ": " + rewrite.reason);
  if (!rewrite.patterns.isEmpty())
    lines += "Applies " + rewrite.patterns.mid(0, 24).join(", ");
  if (!rewrite.added.isEmpty())
    lines += "Adds " + rewrite.added.mid(0, 24).join(", ");
  if (!rewrite.removed.isEmpty())
    lines += "Removes " + rewrite.removed.mid(0, 24).join(", ");
  return plainToolTip(lines.join('\n'));
}

QVariant RewritesModel::headerData(int section, Qt::Orientation orientation, int role) const {
  static const QStringList titles{"No.", "Rewrite", "Op", "Line", "Ops"};
  return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section)
                                                                  : QVariant();
}

} // namespace passlens
