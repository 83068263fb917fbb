#include "widgets/problems/problems_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/problems/limit_bar.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace passlens {
namespace {

/// With more problems than this, the causes start collapsed.
constexpr qsizetype mostOpenRows = 24;

class BarDelegate : public QStyledItemDelegate {
public:
  explicit BarDelegate(ProblemsModel* model) : QStyledItemDelegate(model), model_(model) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    if (const Problem* problem = model_->problemAt(index); problem && problem->measure)
      paintLimitBar(*painter, option.rect.adjusted(6, 0, -10, 0), *problem->measure);
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {190, QStyledItemDelegate::sizeHint(option, index).height()};
  }

private:
  const ProblemsModel* model_;
};

} // namespace

ProblemsView::ProblemsView(Timeline& shown, TargetCheck& check)
    : Pane(shown), check_(check), model_(new ProblemsModel(this)), list_(new QTreeView),
      kinds_(new QComboBox), words_(new QLineEdit), tally_(plainLabel({}, "faint")),
      add_(new QPushButton) {
  list_->setModel(model_);
  styleAsList(list_, "Problems");
  list_->setItemDelegateForColumn(ProblemsModel::BarColumn, new BarDelegate(model_));
  list_->header()->setResizeContentsPrecision(100);
  list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list_->header()->setSectionResizeMode(ProblemsModel::MessageColumn, QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(ProblemsModel::FixColumn, QHeaderView::Stretch);
  QVBoxLayout* column = tightColumn(content());
  addFilters(addStrip(column));
  column->addWidget(list_);
  setFocusProxy(list_);

  connect(this, &Pane::problemsChanged, this, &ProblemsView::invalidate);
  connect(this, &Pane::stepsChanged, this, [this] {
    if (timeline().problems().isEmpty())
      invalidate();
  });
  connect(this, &Pane::problemShown, this, &ProblemsView::markShownProblem);
  const auto choose = [this](const QModelIndex& index) {
    if (model_->problemAt(index) && !isUpdating_)
      timeline().showProblem(static_cast<int>(model_->numberAt(index)));
  };
  // The current row also moves when the list merely gains the focus.
  connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [choose](const QItemSelection& chosen) { choose(chosen.indexes().value(0)); });
  connect(list_, &QTreeView::clicked, this, choose);
  connect(list_, &QTreeView::activated, this, choose);
}

void ProblemsView::addFilters(QHBoxLayout* strip) {
  kinds_->setAccessibleName("Kind of problem");
  kinds_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  words_->setAccessibleName("Filter problems");
  words_->setPlaceholderText("Filter");
  words_->setClearButtonEnabled(true);
  words_->setMaximumWidth(260);
  add_->setAccessibleName("Add to the target");
  strip->addWidget(kinds_);
  strip->addWidget(words_, 1);
  strip->addWidget(tally_);
  strip->addStretch();
  strip->addWidget(add_);
  steerFrom(words_, list_);
  connect(kinds_, &QComboBox::activated, this, &ProblemsView::fillList);
  connect(words_, &QLineEdit::textChanged, this, &ProblemsView::fillList);
  connect(add_, &QPushButton::clicked, this, [this] {
    add_->setEnabled(false);
    check_.setChoice(withAdditions(check_.choice(), check_.target(), additions_));
  });
}

void ProblemsView::offerKinds() {
  const QString chosen = kinds_->currentData().toString();
  QStringList kinds;
  for (const Problem& problem : timeline().problems())
    kinds += ProblemsModel::kindOf(problem, timeline().plan());
  kinds.removeDuplicates();
  kinds.removeAll(QString());
  kinds_->clear();
  kinds_->addItem("All kinds");
  for (const QString& kind : kinds)
    kinds_->addItem(kind, kind);
  kinds_->setCurrentIndex(std::max(0, kinds_->findData(chosen)));
}

void ProblemsView::offerAdditions() {
  additions_.clear();
  const QList<Problem>& problems = timeline().problems();
  for (qsizetype number = 0; number < problems.size(); ++number)
    if (model_->indexOf(number).isValid())
      additions_ += problems[number].fix.additions;
  additions_.removeDuplicates();
  add_->setText("Add " + additions_.join(", ") + " to the target");
  add_->setEnabled(true);
  add_->setVisible(!additions_.isEmpty());
}

void ProblemsView::fillList() {
  const QList<Problem>& problems = timeline().problems();
  model_->setProblems(problems, timeline().plan(),
                      {kinds_->currentData().toString(), words_->text()});
  const qsizetype shown = model_->shownCount();
  const int causes = model_->rowCount({});
  tally_->setText((shown < problems.size() ? grouped(shown) + " of " : "") +
                  counted(problems.size(), "problem") + ", " + counted(causes, "cause"));
  list_->setRootIsDecorated(causes < shown);
  if (shown <= mostOpenRows)
    list_->expandAll();
  offerAdditions();
  markShownProblem();
}

Task<> ProblemsView::refresh() {
  const QList<Problem>& problems = timeline().problems();
  offerKinds();
  fillList();
  if (problems.isEmpty() && timeline().isRunning())
    co_return showMessage("No problems so far.");
  if (problems.isEmpty())
    co_return showMessage(!check_.hasChecked()
                              ? "No problems were reported. Nothing has been checked against TOSA."
                              : "No errors or warnings, and no violations of " +
                                    descriptionOf(check_.target()) + '.');
  list_->setColumnHidden(ProblemsModel::BarColumn,
                         std::ranges::none_of(problems, [](const Problem& problem) {
                           return problem.measure && problem.measure->value;
                         }));
  list_->setColumnHidden(ProblemsModel::FixColumn,
                         std::ranges::all_of(problems, [](const Problem& problem) {
                           return problem.fix.sentence.isEmpty();
                         }));
  showContent();
}

void ProblemsView::markShownProblem() {
  const QScopedValueRollback updating(isUpdating_, true);
  list_->setCurrentIndex(model_->indexOf(timeline().shownProblem()));
}

} // namespace passlens
