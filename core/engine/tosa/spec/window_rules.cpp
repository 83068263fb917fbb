#include "core/engine/tosa/spec/check.h"

#include <bit>

// These rules check the ops that read a neighbourhood of an image, or all of it.

namespace passlens::spec {
namespace {

/// The specification's names along one spatial axis.
struct AxisNames {
  QString suffix;
  QString before;
  QString after;
};

AxisNames namesAlong(qsizetype axis, qsizetype axes) {
  const std::array<AxisNames, 3> all{
      {{"d", "d0", "d1"}, {"y", "top", "bottom"}, {"x", "left", "right"}}};
  return all[axis + 3 - axes];
}

/// A window that slides along one axis of the input.
struct Slide {
  qsizetype axis;
  AxisNames names;
  Wide before;
  Wide after;
  Wide stride;
  Wide dilation;
  Extent kernel;
  QList<Place> sources;
};

void reportNoFit(Check& check, const Slide& slide, Wide padded, Wide reach) {
  QString fix = say("The largest kernel that fits along %1 is %2", slide.names.suffix,
                    ((padded - 1) / slide.dilation) + 1);
  if (slide.dilation > 1 && *slide.kernel <= padded)
    fix += say("; with this kernel, the largest dilation_%1 is %2", slide.names.suffix,
               (padded - 1) / (*slide.kernel - 1));
  check.add({"a window larger than its input",
             say("%1, which is %2 with the padding, and the window spans %3",
                 check.told({0, slide.axis + 1}), padded, reach),
             slide.sources, fix + '.'});
}

void checkSlide(Check& check, const Slide& slide) {
  const AxisNames& names = slide.names;
  bool holds = check.atLeast("stride_" + names.suffix, slide.stride, 1);
  holds &= check.atLeast("dilation_" + names.suffix, slide.dilation, 1);
  const Extent input = check.extent({0, slide.axis + 1});
  if (!holds || input.value_or(0) < 1 || slide.kernel.value_or(0) < 1)
    return;
  const Wide padded = *input + slide.before + slide.after;
  const Wide reach = ((*slide.kernel - 1) * slide.dilation) + 1;
  if (reach > padded)
    return reportNoFit(check, slide, padded, reach);
  const Wide rest = (padded - reach) % slide.stride;
  const Wide windows = ((padded - reach) / slide.stride) + 1;
  const QString how =
      say("%1 with the padding, a window of %2 and a stride of %3", padded, reach, slide.stride);
  if (rest == 0)
    return check.expect({check.output(), slide.axis + 1}, windows, how, slide.sources);
  // No window reads the remainder, so the fix can remove it without changing the results.
  check.add({"strides that do not end at the edge",
             say("%1, and the last window ends %2 before the edge: %3",
                 check.told({0, slide.axis + 1}), rest, how),
             slide.sources,
             rest <= slide.after
                 ? say("Make pad_%1 %2: no window reads the rest.", names.after, slide.after - rest)
                 : say("Slice the input to %1 along %2, with pad_%3 0: no window reads the rest.",
                       *input + slide.after - rest, names.suffix, names.after)});
}

void checkBias(Check& check, Extent channels, QList<Place> sources) {
  const Place bias{2, 0};
  if (channels && check.extent(bias).value_or(1) != 1 && check.extent(bias) != channels)
    check.add({"dimensions that disagree",
               say("%1, and must have 1, or one for each of the %2 output channels",
                   check.told(bias), *channels),
               sources << bias});
}

void checkChannels(Check& check) {
  const Place output{check.output(), check.parameters()[0].dimensions.size() - 1};
  const Extent declared = check.extent(output);
  if (check.op().name != "depthwise_conv2d")
    return check.extent({1, 0}) ? checkBias(check, check.extent({1, 0}), {{1, 0}})
                                : checkBias(check, declared, {output});
  const Place channels = check.extent({1, 2}) ? Place{1, 2} : Place{0, 3};
  const Place multiplier{1, 3};
  if (!check.extent(channels) || !check.extent(multiplier))
    return checkBias(check, declared, {output});
  const Wide product = *check.extent(channels) * *check.extent(multiplier);
  check.expect(output, product,
               say("the weight's C of %1 times its M of %2", *check.extent(channels),
                   *check.extent(multiplier)),
               {channels, multiplier});
  checkBias(check, product, {channels, multiplier});
}

void checkResizeTypes(Check& check) {
  const auto& input = check[0].type;
  const auto& output = check[check.output()].type;
  if (!input || !output || input->isFloat() || (input->bits != 8 && input->bits != 16))
    return;
  // A bilinear result is not divided by the scale, so it needs the wider type.
  const bool isBilinear = check.is("mode", "BILINEAR");
  const int bits = !isBilinear ? input->bits : input->bits == 8 ? 32 : 48;
  if (output->bits != bits)
    check.add({"a mode that does not go with the types",
               say("%1 of %2 gives i%3, and the output is %4",
                   QString(isBilinear ? "BILINEAR" : "NEAREST_NEIGHBOR"), input->name(), bits,
                   output->name())});
}

void checkResizeAlong(Check& check, qsizetype axis) {
  const Place input{0, axis + 1};
  const Place output{check.output(), axis + 1};
  for (const Place place : {input, output})
    if (check.extent(place).value_or(0) >= 16384)
      check.add({"an image that is too large to resize",
                 check.told(place) + ", and can have at most 16383",
                 {place}});
  const auto scale = check.numbers(1, 4);
  const auto offsets = check.numbers(2, 2);
  const auto borders = check.numbers(3, 2);
  if (!scale || !offsets || !borders)
    return;
  const QString suffix = namesAlong(axis, 2).suffix;
  const Wide numerator = scale->at(2 * axis);
  const Wide denominator = scale->at((2 * axis) + 1);
  const Wide offset = offsets->at(axis);
  const Wide border = borders->at(axis);
  if (!check.within("scale_" + suffix + "_n", numerator, 1, 2048))
    return;
  bool holds = check.within("scale_" + suffix + "_d", denominator, 1, (16 * numerator) - 1);
  holds &= check.within("offset_" + suffix, offset, -numerator, (16 * numerator) - 1);
  holds &= check.within("border_" + suffix, border, -16 * numerator, numerator - 1);
  if (!holds || !check.extent(input))
    return;
  const Wide span = ((*check.extent(input) - 1) * numerator) - offset + border;
  const QString how = say("((%1 - 1) * %2 - offset %3 + border %4) / %5", *check.extent(input),
                          numerator, offset, border, denominator);
  if (span < 0 || span % denominator != 0)
    return check.add({"samples that do not end at the edge",
                      say("%1, and %2 is %3", check.told(input), how,
                          QString(span < 0 ? "negative" : "not whole")),
                      {input}});
  check.expect(output, (span / denominator) + 1, how + " + 1", {input});
  if (!check.extent(output))
    check.within("the output's extent along " + suffix, (span / denominator) + 1, 1, 16383);
}

} // namespace

void checkConvolution(Check& check) {
  const qsizetype axes = check.parameters()[0].dimensions.size() - 2;
  const auto pads = check.list("pad", 2 * axes);
  const auto strides = check.list("stride", axes);
  const auto dilations = check.list("dilation", axes);
  for (qsizetype axis = 0; pads && strides && dilations && axis < axes; ++axis) {
    const Place kernel{1, axis + (check.op().name == "depthwise_conv2d" ? 0 : 1)};
    const Slide slide{axis,
                      namesAlong(axis, axes),
                      pads->at(2 * axis),
                      pads->at((2 * axis) + 1),
                      strides->at(axis),
                      dilations->at(axis),
                      check.extent(kernel),
                      {{0, axis + 1}, kernel}};
    bool holds = check.atLeast("pad_" + slide.names.before, slide.before, 0);
    holds &= check.atLeast("pad_" + slide.names.after, slide.after, 0);
    if (holds)
      checkSlide(check, slide);
  }
  checkChannels(check);
}

void checkPool(Check& check) {
  const auto pads = check.list("pad", 4);
  const auto strides = check.list("stride", 2);
  const auto kernels = check.list("kernel", 2);
  for (qsizetype axis = 0; pads && strides && kernels && axis < 2; ++axis) {
    const Slide slide{
        axis, namesAlong(axis, 2), pads->at(2 * axis), pads->at((2 * axis) + 1), strides->at(axis),
        1,    kernels->at(axis),   {{0, axis + 1}}};
    if (!check.atLeast("kernel_" + slide.names.suffix, *slide.kernel, 1))
      continue;
    // Each pad must be smaller than the kernel, so that no window lies wholly in the padding.
    bool holds = check.within("pad_" + slide.names.before, slide.before, 0, *slide.kernel - 1);
    holds &= check.within("pad_" + slide.names.after, slide.after, 0, *slide.kernel - 1);
    if (holds)
      checkSlide(check, slide);
  }
}

void checkTransposedConvolution(Check& check) {
  const auto pads = check.list("out_pad", 4);
  const auto strides = check.list("stride", 2);
  for (qsizetype axis = 0; pads && strides && axis < 2; ++axis) {
    const AxisNames names = namesAlong(axis, 2);
    const Place input{0, axis + 1};
    const Place kernel{1, axis + 1};
    const Wide before = pads->at(2 * axis);
    const Wide after = pads->at((2 * axis) + 1);
    bool holds = check.atLeast("stride_" + names.suffix, strides->at(axis), 1);
    if (!check.extent(kernel))
      continue;
    holds &= check.atLeast("out_pad_" + names.before, before, 1 - *check.extent(kernel));
    holds &= check.atLeast("out_pad_" + names.after, after, 1 - *check.extent(kernel));
    if (!holds || !check.extent(input))
      continue;
    const Wide extent =
        ((*check.extent(input) - 1) * strides->at(axis)) + before + after + *check.extent(kernel);
    const QString how = say("(%1 - 1) * stride %2 + padding %3 + kernel %4", *check.extent(input),
                            strides->at(axis), before + after, *check.extent(kernel));
    if (check.atLeast(how, extent, 1))
      check.expect({check.output(), axis + 1}, extent, how, {input, kernel});
  }
  checkChannels(check);
}

void checkResize(Check& check) {
  checkResizeTypes(check);
  checkResizeAlong(check, 0);
  checkResizeAlong(check, 1);
}

void checkFourier(Check& check) {
  for (const Place side : {Place{0, 1}, Place{0, 2}})
    if (!std::has_single_bit(static_cast<quint64>(check.extent(side).value_or(1))))
      check.add({"an FFT whose size is no power of two",
                 check.told(side) + ", which is no power of two",
                 {side}});
  if (const Extent width = check.extent({0, 2}); width && check.op().name == "rfft2d")
    for (const qsizetype result : {1, 2})
      check.expect({result, 2}, (*width / 2) + 1, say("%1 / 2 + 1", *width), {{0, 2}});
}

} // namespace passlens::spec
