#include "widgets/results/tensor_view.h"

#include "widgets/frame/controls.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QIdentityProxyModel>
#include <QScrollBar>
#include <QTabBar>

namespace passlens {

namespace {

/// Shows the elements that a slice is compared with.
class ExpectedSlice : public QIdentityProxyModel {
public:
  using QIdentityProxyModel::QIdentityProxyModel;

  QVariant data(const QModelIndex& index, int role) const override {
    return role == Qt::BackgroundRole
               ? QVariant()
               : QIdentityProxyModel::data(index, role == Qt::DisplayRole ? SliceModel::expectedRole
                                                                          : role);
  }
};

} // namespace

QWidget* TensorView::makeTables() {
  auto* expected = new ExpectedSlice(this);
  expected->setSourceModel(slice_);
  table_->setAccessibleName("Elements");
  table_->setModel(slice_);
  expectedTable_->setAccessibleName("Expected elements");
  expectedTable_->setModel(expected);
  auto* both = new QWidget;
  auto* grid = new QGridLayout(both);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  for (const Side side : bothSides) {
    QTableView* table = side == Side::Before ? expectedTable_ : table_;
    table->setFont(codeFont());
    table->setFrameShape(QFrame::NoFrame);
    table->setWordWrap(false);
    table->setCornerButtonEnabled(false);
    table->setSelectionMode(side == Side::Before ? QAbstractItemView::NoSelection
                                                 : QAbstractItemView::SingleSelection);
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    titles_[side] = elidedLabel("summary");
    grid->addWidget(titles_[side], 0, side == Side::Before ? 0 : 1);
    grid->addWidget(table, 1, side == Side::Before ? 0 : 1);
    const QTableView* other = table == table_ ? expectedTable_ : table_;
    connect(other->verticalScrollBar(), &QScrollBar::valueChanged, table->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(other->horizontalScrollBar(), &QScrollBar::valueChanged, table->horizontalScrollBar(),
            &QScrollBar::setValue);
  }
  expectedTable_->setFocusPolicy(Qt::NoFocus);
  return both;
}

TensorView::TensorView()
    : slice_(new SliceModel(this)), table_(new QTableView), expectedTable_(new QTableView),
      histogram_(new Histogram), axes_(new QHBoxLayout), current_(plainLabel()),
      top_(wrappedLabel({}, "summary")) {
  top_->setAccessibleName("Top values");
  current_->setMinimumWidth(1);
  current_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  histogram_->setBackgroundRole(QPalette::Base);
  histogram_->setAutoFillBackground(true);
  auto* tabs = new QTabWidget;
  tabs->tabBar()->setAccessibleName("Views of the value");
  tabs->addTab(makeTables(), "Table");
  tabs->addTab(new HeatMap(*slice_, *table_->selectionModel()), "Heat map");
  tabs->addTab(histogram_, "Histogram");
  auto* corner = new QWidget;
  corner->setLayout(axes_);
  axes_->setContentsMargins(0, 0, 6, 2);
  axes_->setSpacing(2);
  axes_->addWidget(plainLabel("Slice ", "faint"));
  tabs->setCornerWidget(corner);
  QVBoxLayout* column = tightColumn(this);
  column->addWidget(top_);
  column->addWidget(tabs, 1);
  addStrip(column)->addWidget(current_);
  setFocusProxy(table_);
  connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex& index) {
            if (index.isValid())
              current_->setText(slice_->describe(slice_->elementAt(index.row(), index.column())));
          });
}

void TensorView::setTensor(const std::shared_ptr<const ShownTensor>& shown,
                           const Both<QString>& titles) {
  if (!tensor_ || tensor_->tensor.shape != shown->tensor.shape)
    makeAxisFields(shown->tensor.shape);
  tensor_ = shown;
  histogram_->setValues(shown->plot, shown->expected ? "differences" : "values");
  const double largest = std::max(-shown->values.minimum, shown->values.maximum);
  const int each = shown->tensor.type.isFloat()
                       ? 14
                       : static_cast<int>(QString::number(largest, 'f', 0).size()) + 2;
  const bool differs = shown->comparison.wrongCount > 0;
  for (const QTableView* table : {table_, expectedTable_})
    table->horizontalHeader()->setDefaultSectionSize(
        (each + (differs ? 4 : 2)) * QFontMetrics(codeFont()).horizontalAdvance('0'));
  expectedTable_->setVisible(differs);
  for (const Side side : bothSides) {
    titles_[side]->setText(titles[side]);
    titles_[side]->setVisible(differs);
  }
  showSlice();
}

void TensorView::makeAxisFields(const Shape& shape) {
  qDeleteAll(std::exchange(fields_, {}));
  // The first two axes longer than 1 are shown, such as an image's height and width.
  shownAxes_.clear();
  for (int axis = 0; axis < shape.size(); ++axis)
    if (shownAxes_.size() < 2 && (shape[axis] > 1 || shape.size() <= 2))
      shownAxes_ += axis;
  for (int axis = 0; axis < shape.size() && shape.size() > 2; ++axis) {
    QSpinBox* field = fields_.emplaceBack(new QSpinBox);
    field->setRange(-1, static_cast<int>(std::min<qint64>(shape[axis] - 1, INT_MAX)));
    field->setSpecialValueText(":");
    field->setValue(shownAxes_.contains(axis) ? -1 : 0);
    field->setAccessibleName(QString("Axis %1").arg(axis));
    field->setToolTip(QString("The position on axis %1, of %2. Go below 0 to show the whole axis.")
                          .arg(axis)
                          .arg(shape[axis]));
    axes_->addWidget(field);
    field->show();
    connect(field, &QSpinBox::valueChanged, this,
            [this, axis](int position) { setAxis(axis, position < 0); });
  }
  axes_->itemAt(0)->widget()->setHidden(fields_.isEmpty());
  axes_->parentWidget()->adjustSize();
}

void TensorView::setAxis(int axis, bool isShown) {
  shownAxes_.removeAll(axis);
  if (isShown)
    shownAxes_ += axis;
  if (shownAxes_.size() > 2)
    fields_[shownAxes_.first()]->setValue(0);
  showSlice();
}

void TensorView::showSlice() {
  const QModelIndex current = table_->currentIndex();
  Shape position(tensor_->tensor.rank());
  for (int axis = 0; axis < fields_.size(); ++axis)
    position[axis] = fields_[axis]->value();
  QList<int> axes = shownAxes_;
  std::ranges::sort(axes);
  slice_->setSlice(tensor_, axes.value(0, -1), axes.value(1, -1), position);
  QStringList top;
  for (const qint64 element : tensor_->top)
    top +=
        textOf(positionOf(element, tensor_->tensor.shape)) + ' ' + tensor_->tensor.textAt(element);
  top_->setText("Top values: " + top.join("  ·  "));
  top_->setVisible(slice_->isWrapped() && !top.isEmpty());
  current_->clear();
  table_->setCurrentIndex(slice_->hasIndex(current.row(), current.column())
                              ? slice_->index(current.row(), current.column())
                              : slice_->index(0, 0));
}

void TensorView::goToElement(qint64 element) {
  const Shape position = positionOf(element, tensor_->tensor.shape);
  for (int axis = 0; axis < fields_.size(); ++axis)
    if (!shownAxes_.contains(axis))
      fields_[axis]->setValue(static_cast<int>(position[axis]));
  table_->setCurrentIndex(slice_->indexOf(element));
  table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
}

} // namespace passlens
