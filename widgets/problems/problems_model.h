#pragma once

#include "core/model/run/problem.h"

#include <QAbstractItemModel>

namespace passlens {

/// Problems that share a cause are the children of one row. Any other problem is a row itself.
class ProblemsModel : public QAbstractItemModel {
  Q_OBJECT

public:
  enum Column {
    LineColumn,
    OpColumn,
    MessageColumn,
    FixColumn,
    BarColumn,
    OriginColumn,
    ColumnCount
  };

  struct Filter {
    /// The kind is a result of `kindOf`, or empty to show all kinds.
    QString kind;
    /// Each word must be somewhere in the problem's row, or in its cause.
    QString text;
  };

  explicit ProblemsModel(QObject* parent = nullptr) : QAbstractItemModel(parent) {}

  /// Returns "level check", "MLIR's validator", or the name of the pass that reported the problem.
  static QString kindOf(const Problem& problem, const Plan& plan);

  void setProblems(const QList<Problem>& problems, const Plan& plan, const Filter& filter);
  qsizetype shownCount() const { return rows_.size(); }
  /// Returns the row's index among the problems that were set, or -1 for the row of a cause.
  qsizetype numberAt(const QModelIndex& index) const;
  /// Returns null for the row of a cause.
  const Problem* problemAt(const QModelIndex& index) const;
  QModelIndex indexOf(qsizetype number) const;

  QModelIndex index(int row, int column, const QModelIndex& parent) const override;
  QModelIndex parent(const QModelIndex& child) const override;
  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  /// A group is a top-level row.
  struct Group {
    ProblemGroup members;
    QString ops;
    QString fix;
  };

  QString textOf(const Problem& problem, int column) const;
  QString textOf(const Group& group, int column) const;
  bool passes(const Problem& problem, const Filter& filter) const;

  QList<Problem> problems_;
  Plan plan_;
  QList<Group> groups_;
  /// Maps each problem that is shown to its group and its place in that group.
  QHash<qsizetype, std::pair<int, int>> rows_;
};

} // namespace passlens
