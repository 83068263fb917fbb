#pragma once

#include "core/client/workbench.h"

#include <QAbstractTableModel>

namespace passlens {

class ProblemsModel : public QAbstractTableModel {
  Q_OBJECT

public:
  enum Column { LineColumn, OpColumn, MessageColumn, BarColumn, OriginColumn, ColumnCount };

  explicit ProblemsModel(QObject* parent = nullptr) : QAbstractTableModel(parent) {}

  void setProblems(const QList<Problem>& problems, const Plan& plan);
  const Problem& problemAt(int row) const { return problems_[row]; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  QString textOf(const Problem& problem, int column) const;

  QList<Problem> problems_;
  Plan plan_;
};

} // namespace passlens
