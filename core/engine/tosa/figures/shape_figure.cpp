#include "core/engine/tosa/figures/shape_figure.h"

#include "core/engine/tosa/spec_op.h"

namespace passlens {
namespace {

/// An op with more arguments, such as a long concat, shows only the inputs that disagree.
constexpr qsizetype mostArguments = 8;

/// Draws each dimension's name above its extent.
Grid dimensionsOf(const spec::ArgumentNames& names, const Shape& shape, qsizetype argument,
                  const QList<spec::Place>& places) {
  Grid grid{names.name + (shape.isEmpty() ? ", of rank 0" : ""),
            static_cast<int>(std::max<qsizetype>(1, shape.size()))};
  const bool areNamed = names.dimensions.size() == shape.size();
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    grid.cells +=
        {areNamed && !names.dimensions[axis].front().isDigit() ? names.dimensions[axis]
                                                               : '[' + QString::number(axis) + ']',
         Ink::Padding};
  for (qsizetype axis = 0; axis < shape.size(); ++axis) {
    const bool isMarked =
        places.contains(spec::Place{argument, axis}) || places.contains(spec::Place{argument});
    grid.cells +=
        {shape[axis] < 0 ? "?" : QString::number(shape[axis]), isMarked ? Ink::Wrong : Ink::Data};
  }
  return grid;
}

QList<Grid> argumentsOf(const spec::Op& op, const QList<spec::Place>& places) {
  const QList<spec::ArgumentNames> names = spec::namesOf(op);
  const QList<spec::Argument> arguments = op.operands + op.results;
  QList<Grid> grids;
  for (qsizetype index = 0; index < names.size(); ++index) {
    const bool isMarked = std::ranges::count(places, index, &spec::Place::argument) > 0;
    // A zero point or a shift adds nothing to the picture.
    const bool isOfInterest = names.size() <= mostArguments && !names[index].isShape &&
                              names[index].dimensions != QStringList{"1"};
    const bool hasRoom = grids.size() < mostArguments || index >= op.operands.size();
    if (arguments[index].shape && (isMarked || isOfInterest) && hasRoom)
      grids += dimensionsOf(names[index], *arguments[index].shape, index, places);
  }
  return grids;
}

} // namespace

bool addViolations(Figure& figure, mlir::Operation* op) {
  const spec::Op known = specOpOf(op);
  const QList<spec::Violation> violations = spec::violationsOf(known);
  for (const spec::Violation& violation : violations.mid(0, mostArguments)) {
    figure.say(violation.message + '.', Paragraph::Role::Wrong);
    if (!violation.places.isEmpty())
      figure.blocks += argumentsOf(known, violation.places);
    if (!violation.fix.isEmpty())
      figure.say(violation.fix);
  }
  return !violations.isEmpty();
}

} // namespace passlens
