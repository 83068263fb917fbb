#include "core/engine/tosa/spec/check.h"

#include <QHash>

namespace passlens::spec {
namespace {

/// Returns the noun for what a dimension counts. "C/W" is the dimension C where it counts columns.
QString nounOf(const QString& letter) {
  static const QHash<QChar, QString> nouns{{'C', "channel"}, {'D', "plane"},  {'H', "row"},
                                           {'K', "row"},     {'W', "column"}, {'M', "multiplier"}};
  if (letter.isEmpty() || letter == "OC")
    return letter.isEmpty() ? "" : "output channel";
  return letter == "BC" || letter == "NC" || letter.back().isDigit() || letter == "SIZE"
             ? "element"
             : nouns.value(letter.back());
}

} // namespace

const Argument& Check::operator[](qsizetype argument) const {
  return argument < output() ? op_.operands[argument] : op_.results[argument - output()];
}

std::optional<qsizetype> Check::rank(qsizetype argument) const {
  const auto& shape = (*this)[argument].shape;
  return shape ? std::optional(shape->size()) : std::nullopt;
}

Extent Check::extent(Place place) const {
  const auto& shape = (*this)[place.argument].shape;
  const qint64 extent = shape ? shape->value(place.axis, -1) : -1;
  return extent < 0 ? Extent() : extent;
}

std::optional<Shape> Check::numbers(qsizetype operand, qsizetype count) const {
  const auto& value = (*this)[operand].value;
  if (!value || value->type.isFloat() || value->count() != count)
    return std::nullopt;
  const Integers numbers = value->integers();
  return Shape(numbers.begin(), numbers.end());
}

std::optional<Shape> Check::list(const QString& attribute, qsizetype count) {
  const QVariant found = op_.attributes[attribute];
  if (found.metaType() != QMetaType::fromType<Shape>())
    return std::nullopt;
  auto numbers = found.value<Shape>();
  if (numbers.size() == count)
    return numbers;
  add({"a list of the wrong length",
       say("%1 has a length of %2, and must have %3", attribute, numbers.size(), count)});
  return std::nullopt;
}

QString Check::subject(qsizetype argument) const {
  // A noun such as "input" takes an article, and a name such as "input1" or "A" does not.
  const QString& name = parameters_[argument].name;
  const bool isNoun = std::ranges::all_of(name, [](QChar letter) { return letter.isLower(); });
  return isNoun ? "the " + name : name;
}

QString Check::owner(qsizetype argument) const {
  return subject(argument) + (parameters_[argument].name.endsWith("es") ? " have" : " has");
}

QString Check::letterAt(Place place) const {
  return parameters_[place.argument].dimensions.value(place.axis);
}

QString Check::amount(Place place) const {
  const Wide number = *extent(place);
  const QString letter = letterAt(place);
  if (letter.isEmpty())
    return say("%1 along axis %2", number, place.axis);
  return letter == "N" ? say("a batch of %1", number)
                       : say("%1 %2", number, nounOf(letter)) + (number == 1 ? "" : "s");
}

QString Check::told(Place place) const {
  return owner(place.argument) + ' ' + amount(place);
}

bool Check::atLeast(const QString& name, Wide value, Wide least) {
  if (value < least)
    add({"a number out of its range",
         say("%1 is %2, and must be at least %3", name, value, least)});
  return value >= least;
}

bool Check::within(const QString& name, Wide value, Wide least, Wide greatest) {
  const bool holds = least <= value && value <= greatest;
  if (!holds)
    add({"a number out of its range",
         say("%1 is %2, and must be from %3 to %4", name, value, least, greatest)});
  return holds;
}

bool Check::sameRank(qsizetype one, qsizetype other) {
  const bool holds = !rank(one) || !rank(other) || rank(one) == rank(other);
  if (!holds)
    add({"ranks that disagree",
         say("%1 rank %2, and %3 rank %4", owner(one), *rank(one), subject(other), *rank(other)),
         {{one}, {other}}});
  return holds;
}

void Check::same(Place one, Place other) {
  if (!extent(one) || !extent(other) || extent(one) == extent(other))
    return;
  const bool isAlike = letterAt(one).isEmpty() ? one.axis == other.axis
                                               : nounOf(letterAt(one)) == nounOf(letterAt(other));
  add({"dimensions that disagree",
       say("%1, and %2 %3", told(one), subject(other.argument),
           isAlike ? wordOf(*extent(other)) : amount(other)),
       {one, other}});
}

void Check::expect(Place result, Wide computed, const QString& how, QList<Place> sources) {
  if (extent(result) && *extent(result) != computed)
    add({"a result of the wrong shape",
         say("%1, and must have %2: %3", told(result), computed, how), sources << result});
}

} // namespace passlens::spec
