#include "widgets/accuracy/accuracy_plot.h"

#include "widgets/frame/controls.h"
#include "widgets/style/theme.h"

#include <QBuffer>
#include <QSvgGenerator>

#include <qcustomplot.h>

namespace passlens {
namespace {

enum Row { FunctionRow, ErrorRow };
enum Curve { Exact, Approximate, ErrorCurve, NotFinite };

QSharedPointer<QCPAxisTicker> tickerOf(const FloatRange& range) {
  if (!range.isLogarithmic())
    return QSharedPointer<QCPAxisTicker>::create();
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  // A power of ten is about 28 million floats.
  const int decades = std::max(1, static_cast<int>(range.count() / 28'000'000 / 8));
  ticker->addTick(0, "0");
  for (int exponent = -(38 / decades) * decades; exponent <= 38; exponent += decades)
    for (const double sign : {-1, 1})
      if (const double tick = sign * std::pow(10, exponent);
          range.from > 0 || range.to < 0 || exponent + 38 > decades / 2)
        ticker->addTick(range.positionOf(tick), QString::number(tick));
  return ticker;
}

void applyThemeTo(QCPAxis& axis) {
  axis.setBasePen(theme().border);
  axis.setTickPen(theme().border);
  axis.setSubTicks(false);
  axis.setTickLabelColor(theme().faint);
  axis.setLabelColor(theme().text);
  axis.setNumberFormat("g");
  axis.grid()->setPen(theme().tint(theme().faint, 0.12F));
  axis.grid()->setZeroLinePen(theme().border);
}

void addBand(QCPAxisRect& row, double from, double to) {
  auto* band = new QCPItemRect(row.parentPlot());
  band->setClipAxisRect(&row);
  band->setLayer("grid");
  for (const auto& [corner, place] :
       {std::pair(band->topLeft, QPointF(from, 0)), {band->bottomRight, QPointF(to, 1)}}) {
    corner->setAxes(row.axis(QCPAxis::atBottom), row.axis(QCPAxis::atLeft));
    corner->setAxisRect(&row);
    corner->setTypeY(QCPItemPosition::ptAxisRectRatio);
    corner->setCoords(place);
  }
  band->setPen(theme().good);
  band->setBrush(theme().tint(theme().good, 0.14F));
}

} // namespace

AccuracyPlot::AccuracyPlot() : plot_(new QCustomPlot) {
  setAccessibleName("Plot of the function and its error");
  setFocusPolicy(Qt::StrongFocus);
  tightColumn(this)->addWidget(plot_);
  plot_->setFocusProxy(this);
  plot_->setLocale(QLocale::c());
  plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  plot_->plotLayout()->addElement(ErrorRow, 0, new QCPAxisRect(plot_));
  plot_->plotLayout()->setRowSpacing(0);
  auto* margins = new QCPMarginGroup(plot_);
  for (QCPAxisRect* row : plot_->axisRects()) {
    row->setMarginGroup(QCP::msLeft, margins);
    row->setMinimumMargins({0, 8, 24, 4});
    row->setRangeDrag(Qt::Horizontal);
    row->setRangeZoom(Qt::Horizontal);
    QCPAxis* axis = row->axis(QCPAxis::atBottom);
    for (QCPAxis* side : {axis, row->axis(QCPAxis::atLeft)})
      side->grid()->setLayer("grid");
    for (int count = 0; count < 2; ++count)
      plot_->addGraph(axis, row->axis(QCPAxis::atLeft));
    connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            [this](const QCPRange& shown) {
              if (isDrawing_)
                return;
              const QScopedValueRollback drawing(isDrawing_, true);
              for (const QCPAxisRect* other : plot_->axisRects())
                other->axis(QCPAxis::atBottom)->setRange(shown);
              const FloatRange& sampled = accuracy_.request.range;
              emit rangeChosen({sampled.numberAt(shown.lower), sampled.numberAt(shown.upper)});
            });
  }
  plot_->xAxis->setTickLabels(false);
  plot_->graph(NotFinite)->setLineStyle(QCPGraph::lsNone);
  draw();
}

void AccuracyPlot::setAccuracy(const Accuracy& accuracy) {
  accuracy_ = accuracy;
  draw();
}

void AccuracyPlot::setBand(std::optional<FloatRange> band) {
  band_ = band;
  draw();
}

void AccuracyPlot::zoomBy(double factor) {
  plot_->xAxis->scaleRange(1 / factor);
  plot_->replot();
}

void AccuracyPlot::draw() {
  const QScopedValueRollback drawing(isDrawing_, true);
  const FloatRange& range = accuracy_.request.range;
  double greatest = 1;
  for (const Sample& sample : accuracy_.columns)
    if (isNormalFloat(sample.expected) && std::isfinite(sample.ulp()))
      greatest = std::max(greatest, sample.ulp());
  // Errors under half a unit are those of rounding, and a logarithm would give them half the room.
  const bool isSteep = greatest > 200;
  const QCPRange errors(isSteep ? 0.4 : 0, greatest * (isSteep ? 3 : 1.1));
  for (int curve = Exact; curve <= NotFinite; ++curve)
    plot_->graph(curve)->data()->clear();
  for (const Sample& sample : accuracy_.columns) {
    const double position = range.positionOf(sample.input);
    const bool counts = isNormalFloat(sample.expected);
    plot_->graph(Exact)->addData(position,
                                 std::abs(sample.expected) <= FLT_MAX ? sample.expected : NAN);
    plot_->graph(Approximate)
        ->addData(position, std::isfinite(sample.observed) ? sample.observed : NAN);
    plot_->graph(ErrorCurve)
        ->addData(position, counts ? std::clamp(sample.ulp(), errors.lower, errors.upper) : NAN);
    if (counts && !std::isfinite(sample.ulp()))
      plot_->graph(NotFinite)->addData(position, errors.upper);
  }

  plot_->setBackground(theme().base);
  plot_->graph(Exact)->setPen(QPen(theme().tint(theme().faint, 0.45F), 4));
  plot_->graph(Approximate)->setPen(theme().accent);
  plot_->graph(ErrorCurve)->setPen(theme().warning);
  plot_->graph(NotFinite)->setScatterStyle({QCPScatterStyle::ssCross, theme().error, 7});
  plot_->clearItems();
  for (QCPAxisRect* row : plot_->axisRects()) {
    for (QCPAxis* axis : row->axes())
      applyThemeTo(*axis);
    row->axis(QCPAxis::atBottom)->setTicker(tickerOf(range));
    row->axis(QCPAxis::atBottom)
        ->setRange(range.positionOf(range.from), range.positionOf(range.to));
    if (band_)
      addBand(*row, range.positionOf(band_->from), range.positionOf(band_->to));
  }
  plot_->yAxis->setLabel(accuracy_.request.function);
  plot_->yAxis->rescale();
  plot_->yAxis->scaleRange(1.1);
  QCPAxis& error = *plot_->axisRect(ErrorRow)->axis(QCPAxis::atLeft);
  error.setLabel("error in ulp");
  error.setScaleType(isSteep ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  error.setTicker(isSteep ? QSharedPointer<QCPAxisTickerLog>::create()
                          : QSharedPointer<QCPAxisTicker>::create());
  error.setRange(errors);
  for (QCPAxis* axis : {plot_->yAxis, &error})
    axis->ticker()->setTickCount(3);
  plot_->replot(QCustomPlot::rpQueuedReplot);
}

QByteArray AccuracyPlot::svg() {
  const QRect page(0, 0, 720, 400);
  QBuffer bytes;
  QSvgGenerator file;
  file.setOutputDevice(&bytes);
  file.setViewBox(page);
  file.setTitle(accuracy_.request.function + ": " + accuracy_.description());
  file.setDescription("The exact function in grey, its approximation in blue, and the greatest "
                      "error of each column.");
  QCPPainter painter(&file);
  painter.setMode(QCPPainter::pmVectorized);
  painter.setMode(QCPPainter::pmNoCaching);
  plot_->toPainter(&painter, page.width(), page.height());
  painter.end();
  return bytes.data();
}

void AccuracyPlot::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange)
    draw();
}

void AccuracyPlot::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Up || key == Qt::Key_Down)
    return zoomBy(key == Qt::Key_Up ? 2 : 0.5);
  if (key != Qt::Key_Left && key != Qt::Key_Right)
    return QWidget::keyPressEvent(event);
  plot_->xAxis->moveRange(plot_->xAxis->range().size() * (key == Qt::Key_Left ? -0.25 : 0.25));
  plot_->replot();
}

} // namespace passlens
