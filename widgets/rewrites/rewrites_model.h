#pragma once

#include "core/model/run/rewrite.h"

#include <QAbstractTableModel>

namespace passlens {

/// A row for each step inside a pass: its start, each rewrite, and its end.
class RewritesModel : public QAbstractTableModel {
  Q_OBJECT

public:
  enum Column { IndexColumn, PatternColumn, OpColumn, LineColumn, ChangeColumn, ColumnCount };

  using QAbstractTableModel::QAbstractTableModel;

  void setList(const RewriteList& list);

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  QString textAt(int row, int column) const;

  RewriteList list_;
};

} // namespace passlens
