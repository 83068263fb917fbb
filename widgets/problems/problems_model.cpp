#include "widgets/problems/problems_model.h"

#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

namespace passlens {

void ProblemsModel::setProblems(const QList<Problem>& problems, const Plan& plan) {
  beginResetModel();
  problems_ = problems;
  plan_ = plan;
  endResetModel();
}

int ProblemsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(problems_.size());
}

int ProblemsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : ColumnCount;
}

QString ProblemsModel::textOf(const Problem& problem, int column) const {
  switch (column) {
  case LineColumn:
    return problem.subject.source ? QString::number(problem.subject.source.line) : "";
  case OpColumn:
    return problem.opName;
  case MessageColumn:
    return problem.message.left(1000).simplified();
  case OriginColumn:
    return problem.kind ? nameOf(*problem.kind) + " check" : plan_.value(problem.step.value).name;
  default:
    return {};
  }
}

QVariant ProblemsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid())
    return {};
  const Problem& problem = problems_[index.row()];
  if (role == Qt::DisplayRole)
    return textOf(problem, index.column());
  if (role == Qt::DecorationRole && index.column() == LineColumn)
    return iconOf(problem.severity);
  if (role == Qt::ForegroundRole &&
      (index.column() == OriginColumn || problem.severity == Severity::Note))
    return theme().faint;
  if (role == Qt::ToolTipRole)
    return plainToolTip(problem.message.left(2000));
  return {};
}

QVariant ProblemsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  static const QStringList titles{"Source line", "Op", "Problem", "Value against limit", "From"};
  return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section)
                                                                  : QVariant();
}

} // namespace passlens
