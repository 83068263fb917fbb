#include "core/engine/figures/grids.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/figures/shape_figure.h"
#include "core/engine/tosa/tosa.h"
#include "core/engine/tosa/validation/level_usage.h"
#include "core/engine/tosa/validation/window.h"
#include "core/model/common/words.h"

namespace passlens {
namespace {

/// One axis along which a window slides. Lengths are doubles, since products of these can overflow.
struct Slide {
  QString axis;
  QString kernelName;
  QStringList padNames;
  /// The unpadded extent of the tensor that the window slides over.
  std::optional<qint64> extent;
  qint64 low = 0;
  qint64 high = 0;
  qint64 kernel = 1;
  qint64 dilation = 1;
  qint64 stride = 1;

  double reach() const {
    return (static_cast<double>(kernel - 1) * static_cast<double>(dilation)) + 1;
  }
  double drawnExtent() const {
    return extent ? static_cast<double>(*extent) : reach() + (2 * static_cast<double>(stride));
  }
};

/// Returns an empty list if the kernel's size is dynamic.
std::vector<Slide> slidesOf(mlir::Operation* op, const Window& window) {
  const QString padName = window.isTransposed ? "out_pad" : "pad";
  const auto pads = arrayOf(op, qPrintable(padName));
  const auto dilations = arrayOf(op, "dilation");
  std::vector<Slide> slides;
  for (int axis = 0; axis < window.axes.size(); ++axis) {
    const bool isPool = window.kernel.isEmpty();
    const auto kernel = isPool ? arrayOf(op, "kernel")[axis]
                               : extentOf(op->getOperand(1), window.firstKernelDimension + axis);
    if (!kernel)
      return {};
    const int side = 2 * axis;
    Slide slide{window.axes[axis],
                isPool ? "kernel_" + window.axes[axis] : window.kernel[axis],
                {padName + '_' + window.pads[side], padName + '_' + window.pads[side + 1]},
                extentOf(window.isTransposed ? op->getResult(0) : op->getOperand(0), 1 + axis),
                pads[side],
                pads[side + 1],
                *kernel,
                dilations.empty() ? 1 : dilations[axis],
                arrayOf(op, "stride")[axis]};
    if (window.isTransposed && slide.extent)
      *slide.extent -= slide.low + slide.high;
    slides.push_back(slide);
  }
  return slides;
}

class SlideRuler {
public:
  SlideRuler(const Slide& slide, const std::map<QString, QString>& violations)
      : slide_(slide), violations_(violations) {}

  Ruler make(bool isTransposed) const {
    const auto stride = static_cast<double>(slide_.stride);
    // A convolution's first window starts on the padding, and a transposed one's after it.
    const double start = isTransposed ? std::max(0.0, static_cast<double>(slide_.low)) : 0;
    const QString dilation = "dilation_" + slide_.axis;
    const QString strideName = "stride_" + slide_.axis;
    Track first =
        trackOf(QString("First window: %1 %2").arg(slide_.kernelName, grouped(slide_.kernel)) +
                    (slide_.dilation == 1 ? "" : ", " + dilation + ' ' + grouped(slide_.dilation)),
                {slide_.kernelName, dilation, dilation + " * " + slide_.kernelName});
    addWindow(first, start,
              first.caption.role == Paragraph::Role::Wrong ? Ink::Wrong : Ink::Chosen);
    Track second =
        trackOf("Next window: " + strideName + ' ' + grouped(slide_.stride), {strideName});
    if (violations_.contains(strideName))
      second.spans += {start, start + stride, Ink::Wrong, "stride"};
    addWindow(second, start + stride, Ink::Chosen);
    const Track base = baseTrack(isTransposed ? "Output" : "Input");
    const double length = std::max(base.spans.first().to, base.spans.last().to);
    const double secondEnd = start + stride + slide_.reach();
    if (secondEnd > length && !violations_.contains(strideName))
      return {std::max(length, start + slide_.reach()), {base, first}};
    return {std::max(length, secondEnd), {base, first, second}};
  }

private:
  Track trackOf(const QString& caption, const QStringList& quantities) const {
    Track track{{caption}};
    for (const QString& quantity : quantities)
      if (violations_.contains(quantity))
        track.caption = {track.caption.text + ". " + violations_.at(quantity),
                         Paragraph::Role::Wrong};
    return track;
  }

  Track baseTrack(const QString& name) const {
    Track track = trackOf(QString("%1: %2, %3 %4, %5 %6")
                              .arg(name, slide_.extent ? grouped(*slide_.extent) : "dynamic",
                                   slide_.padNames[0], grouped(slide_.low), slide_.padNames[1],
                                   grouped(slide_.high)),
                          slide_.padNames);
    const auto low = static_cast<double>(slide_.low);
    const double begin = std::max(0.0, low);
    const double end = begin + slide_.drawnExtent();
    const double paddedEnd = end + static_cast<double>(slide_.high);
    const auto inkOf = [&](int side, qint64 amount) {
      return violations_.contains(slide_.padNames[side]) ? Ink::Wrong
             : amount < 0                                ? Ink::Dropped
                                                         : Ink::Padding;
    };
    track.spans = {{begin, end, Ink::Data, name.toLower()},
                   {0, std::abs(low), inkOf(0, slide_.low), low < 0 ? "cut" : "pad"},
                   {std::min(end, paddedEnd), std::max(end, paddedEnd), inkOf(1, slide_.high),
                    slide_.high < 0 ? "cut" : "pad"}};
    return track;
  }

  void addWindow(Track& track, double start, Ink ink) const {
    constexpr qint64 mostTaps = 64;
    const bool showsTaps = slide_.dilation > 1 && slide_.kernel <= mostTaps;
    track.spans += {start, start + slide_.reach(), showsTaps ? Ink::Padding : ink};
    for (qint64 tap = 0; showsTaps && tap < slide_.kernel; ++tap) {
      const double place =
          start + (static_cast<double>(tap) * static_cast<double>(slide_.dilation));
      track.spans += {place, place + 1, ink};
    }
  }

  const Slide& slide_;
  const std::map<QString, QString>& violations_;
};

/// Draws the padded input and the output. Returns no grids if the window is too large to draw.
QList<Grid> windowGrids(const Slide& y, const Slide& x) {
  if (!y.extent || !x.extent || std::max({y.reach(), x.reach()}) > mostCellsAcross ||
      std::max({y.stride, x.stride, y.low, y.high, x.low, x.high}) > mostCellsAcross ||
      std::max(*y.extent, *x.extent) > INT_MAX)
    return {};
  const auto padded = [](const Slide& slide) { return slide.low + *slide.extent + slide.high; };
  const auto windows = [&](const Slide& slide) {
    return ((padded(slide) - static_cast<qint64>(slide.reach())) / slide.stride) + 1;
  };
  const auto inputAt = [&](qint64 row, qint64 column) {
    const bool isData =
        row >= y.low && row < y.low + *y.extent && column >= x.low && column < x.low + *x.extent;
    return Cell{isData ? labelOf("x", {row - y.low, column - x.low}) : "·",
                isData ? Ink::Data : Ink::Padding, 0, labelOf("padded", {row, column})};
  };
  const auto outputAt = [&](qint64 row, qint64 column) {
    Cell cell{labelOf("y", {row, column}), Ink::Data, 0, labelOf("y", {row, column})};
    QStringList read;
    for (qint64 tap = 0; tap < y.kernel * x.kernel; ++tap) {
      const Cell input = inputAt((row * y.stride) + (tap / x.kernel * y.dilation),
                                 (column * x.stride) + (tap % x.kernel * x.dilation));
      cell.sources += input.name;
      read += input.ink == Ink::Data ? input.text : "pad";
    }
    cell.formula = cell.text + " reads " + abridged(read, ", ");
    return cell;
  };
  return {gridOf("Padded input", padded(y), padded(x), inputAt),
          gridOf("Output", windows(y), windows(x), outputAt, 5)};
}

} // namespace

bool hasValidationFigure(mlir::Operation* op) {
  return op->getName().getDialectNamespace() == "tosa" && op->isRegistered();
}

Figure validationFigureOf(mlir::Operation* op, bool verifies, const TargetChoice& target,
                          const Lineage& lineage) {
  Figure figure{"validation", "Validation of " + opNameOf(op)};
  // A window that breaks a rule cannot be drawn correctly, so it is left out.
  const bool breaksRule = addViolations(figure, op);
  if (!verifies)
    return figure;
  if (const auto window = windowOf(op); window && !breaksRule) {
    const std::vector<Slide> slides = slidesOf(op, *window);
    const auto violations = violationsOf(op);
    if (slides.empty())
      figure.say("The kernel has a dynamic size, so its window cannot be drawn.");
    else if (window->isTransposed)
      figure.say("Each element of the input adds one window to the output.");
    else if (const QList<Grid> grids = windowGrids(slides.end()[-2], slides.back());
             !grids.isEmpty())
      figure.blocks += grids;
    for (const Slide& slide : slides) {
      figure.heading("The window along " + slide.axis);
      figure.blocks += SlideRuler(slide, violations).make(window->isTransposed);
    }
  }
  addLevelUsageOfOneOp(figure, levelUsageOf(op, target, lineage));
  return figure;
}

} // namespace passlens
