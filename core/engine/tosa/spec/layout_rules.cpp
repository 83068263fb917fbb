#include "core/engine/tosa/spec/check.h"

// These rules check the result extents of the ops that take tensors of any rank.

namespace passlens::spec {
namespace {

/// Returns the `axis` attribute, or nullopt unless it is a valid axis of the argument `ranked`.
std::optional<qsizetype> axisOf(Check& check, qsizetype ranked = 0) {
  const QVariant axis = check.op().attributes["axis"];
  if (!axis.isValid() || !check.rank(ranked) ||
      !check.within("the axis", axis.toLongLong(), 0, *check.rank(ranked) - 1))
    return std::nullopt;
  return axis.toLongLong();
}

/// Returns the first operand's rank, or 0 if it is unknown or differs from the result's.
qsizetype sharedRank(Check& check) {
  return check.sameRank(0, check.output()) ? check.rank(0).value_or(0) : 0;
}

/// Returns the first ranked argument, or nullopt if there is none or the ranks disagree.
std::optional<qsizetype> firstRanked(Check& check, const QList<qsizetype>& arguments) {
  const auto first = std::ranges::find_if(
      arguments, [&](qsizetype argument) { return check.rank(argument).has_value(); });
  bool holds = first != arguments.end();
  for (auto other = first; other != arguments.end(); ++other)
    holds &= check.sameRank(*first, *other);
  return holds ? std::optional(*first) : std::nullopt;
}

/// Returns nullopt if a dimension is dynamic, or if the product overflows 64 bits.
Extent productOf(const Shape& shape) {
  Wide product = 1;
  for (const qint64 extent : shape) {
    product *= extent;
    if (extent < 0 || product > INT64_MAX)
      return std::nullopt;
  }
  return product;
}

void reportInferred(Check& check, const QString& name, Wide extent) {
  check.add(
      {"a -1 for an extent",
       name +
           " is -1, which MLIR takes for an inferred size, but the specification needs at least 1",
       {},
       say("Write %1 in its place.", extent),
       true});
}

/// Returns the shape that a reshape asks for, with unknown extents negative, or nullopt if invalid.
std::optional<Shape> shapeAskedFor(Check& check) {
  const qsizetype output = check.output();
  const Extent length = check.extent({1, 0});
  if (length && check.rank(output) && *length != *check.rank(output)) {
    check.add(
        {"ranks that disagree",
         say("the shape has a length of %1, and the output rank %2", *length, *check.rank(output)),
         {{output}}});
    return std::nullopt;
  }
  auto asked = check.numbers(1, static_cast<qsizetype>(length.value_or(0)));
  if (!asked)
    return check[output].shape;
  const qsizetype open = asked->indexOf(-1);
  bool holds = true;
  for (qsizetype axis = 0; axis < asked->size(); ++axis)
    holds &= axis == open || check.atLeast(say("shape[%1]", axis), asked->at(axis), 1);
  if (!holds)
    return std::nullopt;
  if (const Extent count = productOf(check[0].shape.value_or(Shape{-1})); count && open >= 0) {
    (*asked)[open] = 1;
    const Wide extent = std::max<Wide>(1, *count / productOf(*asked).value_or(INT64_MAX));
    (*asked)[open] = static_cast<qint64>(extent);
    if (productOf(*asked) == count)
      reportInferred(check, say("shape[%1]", open), extent);
  }
  for (qsizetype axis = 0; axis < asked->size(); ++axis)
    if (asked->at(axis) > 0)
      check.expect({output, axis}, asked->at(axis), "the shape is " + textOf(*asked));
  return asked;
}

} // namespace

void checkBroadcast(Check& check) {
  QList<qsizetype> inputs;
  for (qsizetype operand = 0; operand < check.output(); ++operand)
    if (check.parameters()[operand].kind == Parameter::Kind::AnyRank)
      inputs += operand;
  const auto ranked = firstRanked(check, inputs + QList{check.output()});
  for (qsizetype axis = 0; ranked && axis < *check.rank(*ranked); ++axis) {
    std::optional<Place> stretching;
    bool areAllOne = true;
    for (const qsizetype input : inputs) {
      const Extent extent = check.extent({input, axis});
      areAllOne &= extent == Extent(1);
      if (extent.value_or(1) != 1 && stretching)
        check.same(*stretching, {input, axis});
      else if (extent.value_or(1) != 1)
        stretching = {input, axis};
    }
    if (stretching || areAllOne)
      check.same(stretching.value_or(Place{0, axis}), {check.output(), axis});
  }
}

void checkReduction(Check& check) {
  const auto reduced = axisOf(check);
  for (qsizetype axis = 0, rank = sharedRank(check); reduced && axis < rank; ++axis)
    if (axis == *reduced)
      check.expect({check.output(), axis}, 1, "it is the axis that is reduced");
    else
      check.same({0, axis}, {check.output(), axis});
}

void checkArgMax(Check& check) {
  const auto reduced = axisOf(check);
  const auto rank = check.rank(check.output());
  if (!reduced || !rank)
    return;
  if (*rank != *check.rank(0) - 1)
    return check.add({"ranks that disagree",
                      say("the input has rank %1, and the output rank %2, which must be one less",
                          *check.rank(0), *rank),
                      {{0}, {check.output()}}});
  for (qsizetype axis = 0; axis < *rank; ++axis)
    check.same({0, axis < *reduced ? axis : axis + 1}, {check.output(), axis});
}

void checkConcat(Check& check) {
  QList<qsizetype> arguments;
  for (qsizetype argument = 0; argument <= check.output(); ++argument)
    arguments += argument;
  const auto ranked = firstRanked(check, arguments);
  const auto joined = ranked ? axisOf(check, *ranked) : std::nullopt;
  if (!joined)
    return;
  for (qsizetype axis = 0; axis < *check.rank(*ranked); ++axis) {
    const auto first = std::ranges::find_if(
        arguments, [&](qsizetype argument) { return check.extent({argument, axis}).has_value(); });
    for (auto other = first; axis != *joined && other != arguments.end(); ++other)
      check.same({*first, axis}, {*other, axis});
  }
  Wide sum = 0;
  QList<Place> parts;
  for (qsizetype input = 0; input < check.output(); ++input) {
    parts += {input, *joined};
    if (!check.extent(parts.last()))
      return;
    sum += *check.extent(parts.last());
  }
  check.expect({check.output(), *joined}, sum, "the sum of the inputs", parts);
}

void checkPad(Check& check) {
  const qsizetype rank = sharedRank(check);
  const auto padding = check.numbers(1, 2 * rank);
  for (qsizetype axis = 0; padding && axis < rank; ++axis) {
    const Wide before = padding->at(2 * axis);
    const Wide after = padding->at((2 * axis) + 1);
    bool holds = check.atLeast(say("padding[%1]", 2 * axis), before, 0);
    holds &= check.atLeast(say("padding[%1]", (2 * axis) + 1), after, 0);
    if (const Extent input = check.extent({0, axis}); input && holds)
      check.expect({check.output(), axis}, before + *input + after,
                   say("%1 with %2 before and %3 after", *input, before, after), {{0, axis}});
  }
}

void checkReshape(Check& check) {
  const Extent asked = productOf(shapeAskedFor(check).value_or(Shape{-1}));
  const Extent given = productOf(check[0].shape.value_or(Shape{-1}));
  if (asked && given && asked != given)
    check.add({"a reshape that changes the size",
               say("the input's size is %1, and the output's %2", *given, *asked),
               {{0}, {check.output()}}});
}

void checkReverse(Check& check) {
  axisOf(check);
}

void checkScatter(Check& check) {
  const Place rows{0, 1};
  const Place written{check.extent({1, 1}) ? 1 : 2, 1};
  if (check.extent(rows) && check.extent(written) > check.extent(rows))
    check.add({"a scatter that writes twice",
               say("%1, and %2, so one is written twice", check.told(rows), check.told(written)),
               {rows, written}});
}

void checkSlice(Check& check) {
  const qsizetype rank = sharedRank(check);
  const auto starts = check.numbers(1, rank);
  const auto sizes = check.numbers(2, rank);
  for (qsizetype axis = 0; starts && sizes && axis < rank; ++axis) {
    const Wide start = starts->at(axis);
    Wide size = sizes->at(axis);
    const Extent input = check.extent({0, axis});
    if (!check.atLeast(say("start[%1]", axis), start, 0) || (size == -1 && !input))
      continue;
    if (size == -1 && start < *input) {
      size = *input - start;
      reportInferred(check, say("size[%1]", axis), size);
    }
    if (!check.atLeast(say("size[%1]", axis), size, 1))
      continue;
    if (input && start + size > *input)
      check.add({"a slice out of bounds",
                 say("%1, and the slice ends at %2: it starts at %3 and has a size of %4",
                     check.told({0, axis}), start + size, start, size),
                 {{0, axis}, {check.output(), axis}},
                 start < *input
                     ? say("From %1, the largest size that fits is %2.", start, *input - start)
                     : QString()});
    check.expect({check.output(), axis}, size, "the size is " + textOf(*sizes));
  }
}

void checkTile(Check& check) {
  const qsizetype rank = sharedRank(check);
  const auto multiples = check.numbers(1, rank);
  for (qsizetype axis = 0; multiples && axis < rank; ++axis) {
    const Wide multiple = multiples->at(axis);
    const Extent input = check.extent({0, axis});
    if (check.atLeast(say("multiples[%1]", axis), multiple, 1) && input)
      check.expect({check.output(), axis}, *input * multiple, say("%1 times %2", *input, multiple),
                   {{0, axis}});
  }
}

void checkTranspose(Check& check) {
  const qsizetype rank = sharedRank(check);
  const auto order = rank > 0 ? check.list("perms", rank) : std::nullopt;
  for (qsizetype axis = 0; order && axis < rank; ++axis) {
    const qint64 source = order->at(axis);
    if (!check.within(say("perms[%1]", axis), source, 0, rank - 1))
      continue;
    if (order->indexOf(source) < axis)
      check.add({"a transpose that repeats an axis",
                 say("perms is %1, which has %2 twice", textOf(*order), source)});
    else
      check.same({0, source}, {check.output(), axis});
  }
}

} // namespace passlens::spec
