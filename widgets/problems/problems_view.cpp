#include "widgets/problems/problems_view.h"

#include "widgets/frame/controls.h"
#include "widgets/problems/limit_bar.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace passlens {
namespace {

class BarDelegate : public QStyledItemDelegate {
public:
  explicit BarDelegate(ProblemsModel* model) : QStyledItemDelegate(model), model_(model) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    if (const auto& measure = model_->problemAt(index.row()).measure)
      paintLimitBar(*painter, option.rect.adjusted(6, 0, -10, 0), *measure);
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {190, QStyledItemDelegate::sizeHint(option, index).height()};
  }

private:
  const ProblemsModel* model_;
};

} // namespace

ProblemsView::ProblemsView(Workbench& workbench)
    : Pane(workbench), model_(new ProblemsModel(this)), list_(new QTreeView) {
  list_->setModel(model_);
  styleAsList(list_, "Problems");
  list_->setItemDelegateForColumn(ProblemsModel::BarColumn, new BarDelegate(model_));
  list_->header()->setResizeContentsPrecision(100);
  list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list_->header()->setSectionResizeMode(ProblemsModel::MessageColumn, QHeaderView::Stretch);
  tightColumn(content())->addWidget(list_);
  setFocusProxy(list_);

  connect(&workbench, &Workbench::problemsChanged, this, &ProblemsView::invalidate);
  connect(&workbench, &Workbench::stepsChanged, this, [this] {
    if (this->workbench().problems().isEmpty())
      invalidate();
  });
  connect(&workbench, &Workbench::problemShown, this, &ProblemsView::markShownProblem);
  const auto choose = [this](const QModelIndex& index) {
    if (index.isValid() && !isUpdating_)
      this->workbench().showProblem(index.row());
  };
  // The current row also moves when the list merely gains the focus.
  connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [choose](const QItemSelection& chosen) { choose(chosen.indexes().value(0)); });
  connect(list_, &QTreeView::clicked, this, choose);
  connect(list_, &QTreeView::activated, this, choose);
}

void ProblemsView::refresh() {
  const QList<Problem>& problems = workbench().problems();
  model_->setProblems(problems, workbench().plan());
  if (problems.isEmpty() && workbench().isRunning())
    return showMessage("No problems so far.");
  if (problems.isEmpty())
    return showMessage(!workbench().isChecked()
                           ? "No problems were reported. Nothing has been checked against TOSA."
                           : "No errors or warnings, and no violations of " +
                                 descriptionOf(workbench().target()) + '.');
  list_->setColumnHidden(ProblemsModel::BarColumn,
                         std::ranges::none_of(problems, [](const Problem& problem) {
                           return problem.measure && problem.measure->value;
                         }));
  showContent();
  markShownProblem();
}

void ProblemsView::markShownProblem() {
  const QScopedValueRollback updating(isUpdating_, true);
  list_->setCurrentIndex(model_->index(workbench().shownProblem(), 0));
}

} // namespace passlens
