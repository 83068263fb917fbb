#include "widgets/problems/problems_model.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

namespace passlens {

QString ProblemsModel::kindOf(const Problem& problem, const Plan& plan) {
  if (problem.isOfBackend)
    return "LLVM";
  if (!problem.kind)
    return plan.value(problem.step.value).name;
  return problem.severity == Severity::Note ? "MLIR's validator" : nameOf(*problem.kind) + " check";
}

bool ProblemsModel::passes(const Problem& problem, const Filter& filter) const {
  if (!filter.kind.isEmpty() && kindOf(problem, plan_) != filter.kind)
    return false;
  return std::ranges::all_of(filter.text.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
    return std::ranges::any_of(
        QStringList{problem.opName, problem.message, problem.cause, problem.fix.sentence},
        [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); });
  });
}

void ProblemsModel::setProblems(const QList<Problem>& problems, const Plan& plan,
                                const Filter& filter) {
  beginResetModel();
  problems_ = problems;
  plan_ = plan;
  groups_.clear();
  rows_.clear();
  for (ProblemGroup& members : groupsByCause(problems)) {
    members.removeIf([&](qsizetype number) { return !passes(problems[number], filter); });
    if (members.isEmpty())
      continue;
    QSet<QString> ops;
    for (int place = 0; const qsizetype number : members) {
      ops += problems[number].opName;
      rows_[number] = {groups_.size(), place++};
    }
    groups_ += {members, ops.size() == 1 ? *ops.begin() : counted(ops.size(), "kind") + " of op",
                commonFixOf(members, problems).sentence};
  }
  endResetModel();
}

// The id of an index is 0 without a parent, and else one more than its parent's row.

qsizetype ProblemsModel::numberAt(const QModelIndex& index) const {
  if (index.internalId() > 0)
    return groups_[index.parent().row()].members[index.row()];
  const ProblemGroup members = groups_.value(index.row()).members;
  return members.size() == 1 ? members.first() : -1;
}

const Problem* ProblemsModel::problemAt(const QModelIndex& index) const {
  return numberAt(index) < 0 ? nullptr : &problems_[numberAt(index)];
}

QModelIndex ProblemsModel::indexOf(qsizetype number) const {
  if (!rows_.contains(number))
    return {};
  const auto [group, place] = rows_[number];
  const QModelIndex row = index(group, 0, {});
  return rowCount(row) == 0 ? row : index(place, 0, row);
}

QModelIndex ProblemsModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent) ? createIndex(row, column, parent.row() + 1) : QModelIndex();
}

QModelIndex ProblemsModel::parent(const QModelIndex& child) const {
  return child.internalId() == 0 ? QModelIndex()
                                 : createIndex(static_cast<int>(child.internalId()) - 1, 0);
}

int ProblemsModel::rowCount(const QModelIndex& parent) const {
  if (!parent.isValid())
    return static_cast<int>(groups_.size());
  return parent.column() > 0 || numberAt(parent) >= 0
             ? 0
             : static_cast<int>(groups_[parent.row()].members.size());
}

int ProblemsModel::columnCount(const QModelIndex& /*parent*/) const {
  return ColumnCount;
}

QString ProblemsModel::textOf(const Problem& problem, int column) const {
  switch (column) {
  case LineColumn:
    return problem.elsewhere        ? problem.elsewhere.title()
           : problem.subject.source ? QString::number(problem.subject.source.line)
                                    : "";
  case OpColumn:
    return problem.opName;
  case MessageColumn:
    return problem.message;
  case FixColumn:
    return problem.fix.sentence;
  case OriginColumn:
    return kindOf(problem, plan_);
  default:
    return {};
  }
}

QString ProblemsModel::textOf(const Group& group, int column) const {
  const Problem& first = problems_[group.members.first()];
  switch (column) {
  case LineColumn:
    return grouped(group.members.size()) + " ×";
  case OpColumn:
    return group.ops;
  case MessageColumn:
    return first.causeOrMessage();
  case FixColumn:
    return group.fix;
  default:
    return textOf(first, column);
  }
}

QVariant ProblemsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid())
    return {};
  const Problem* own = problemAt(index);
  const Severity severity = (own ? *own : problems_[groups_[index.row()].members.first()]).severity;
  const auto text = [&] {
    return own ? textOf(*own, index.column()) : textOf(groups_[index.row()], index.column());
  };
  if (role == Qt::DisplayRole)
    return text().left(1000).simplified();
  if (role == Qt::DecorationRole && index.column() == LineColumn)
    return iconOf(severity);
  if (role == Qt::ForegroundRole && (index.column() == OriginColumn || severity == Severity::Note))
    return theme().faint;
  if (role == Qt::ToolTipRole && !text().isEmpty())
    return plainToolTip(text().left(2000));
  return {};
}

QVariant ProblemsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  static const QStringList titles{"Source line",         "Op",  "Problem", "Fix",
                                  "Value against limit", "From"};
  return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section)
                                                                  : QVariant();
}

} // namespace passlens
