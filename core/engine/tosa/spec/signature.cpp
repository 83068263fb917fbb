#include "core/engine/tosa/spec/check.h"

#include <QHash>
#include <QRegularExpression>

namespace passlens::spec {
namespace {

using Kind = Parameter::Kind;

/// Parses one parameter. Brackets hold the dimensions, "*" for any rank, "+" for any but 0, or "="
/// for the first operand's shape. Angles hold a !tosa.shape's length; "r" is that operand's rank.
Parameter parameterOf(const QString& text) {
  static const QRegularExpression form(R"((\w+)([\[<])(.*).)");
  const QRegularExpressionMatch parts = form.match(text);
  const QString inside = parts.captured(3);
  if (inside == "*" || inside == "=")
    return {parts.captured(1), Kind::AnyRank, {}, inside == "="};
  if (inside == "+")
    return {parts.captured(1), Kind::RankOverZero};
  return {parts.captured(1), parts.captured(2) == "<" ? Kind::ShapeValue : Kind::FixedRank,
          inside.split(',', Qt::SkipEmptyParts)};
}

bool checkLength(Check& check, qsizetype argument) {
  const Parameter& parameter = check.parameters()[argument];
  const QString declared = parameter.dimensions.value(0);
  const Extent length = check.extent({argument, 0});
  const bool goesByRank = declared.endsWith('r');
  if (declared.isEmpty() || !length || (goesByRank && !check.rank(0)))
    return true;
  const Wide wanted = goesByRank ? *check.rank(0) * (declared == "2r" ? 2 : 1) : declared.toInt();
  if (*length != wanted)
    check.add({"a list of the wrong length",
               say("%1 a length of %2, and must have %3", check.owner(argument), *length, wanted) +
                   (goesByRank ? say(", since %1 rank %2", check.owner(0), *check.rank(0)) : "")});
  return *length == wanted;
}

bool checkRank(Check& check, qsizetype argument) {
  const Parameter& parameter = check.parameters()[argument];
  if (parameter.kind == Kind::ShapeValue)
    return checkLength(check, argument);
  if (parameter.isLikeFirst)
    return check.sameRank(0, argument);
  const auto rank = check.rank(argument);
  const bool isFixed = parameter.kind == Kind::FixedRank;
  if (!rank || parameter.kind == Kind::AnyRank ||
      (isFixed ? *rank == parameter.dimensions.size() : *rank > 0))
    return true;
  check.add({"a tensor of the wrong rank",
             say("%1 rank %2, and must have %3", check.owner(argument), *rank,
                 isFixed ? wordOf(parameter.dimensions.size()) : "at least 1"),
             {{argument}}});
  return false;
}

/// `firsts` maps each dimension name to its first occurrence with a known extent.
void checkDimension(Check& check, Place place, QHash<QString, Place>& firsts) {
  const Parameter& parameter = check.parameters()[place.argument];
  const QString letter = parameter.dimensions.value(place.axis).section('/', 0, 0);
  const Wide extent = *check.extent(place);
  if (extent == 0)
    check.add({"an empty tensor", check.told(place) + ", and must have at least 1", {place}});
  else if (parameter.isLikeFirst)
    check.same({0, place.axis}, place);
  else if (const int fixed = letter.toInt(); fixed > 0 && extent != fixed)
    check.add({"a tensor of the wrong size",
               say("%1, and must have %2", check.told(place), fixed),
               {place}});
  else if (fixed == 0 && !letter.isEmpty() && firsts.contains(letter))
    check.same(firsts[letter], place);
  else
    firsts[letter] = place;
}

} // namespace

Signature::Signature(const char* declaration) {
  const QString text = declaration;
  takesList_ = text.startsWith("...");
  for (const QString& operand : text.section(" > ", 0, 0).split(' '))
    operands_ += parameterOf(operand);
  for (const QString& result : text.section(" > ", 1).split(' '))
    results_ += parameterOf(result);
}

QList<Parameter> Signature::parametersOf(const Op& op) const {
  const qsizetype count = op.operands.size();
  if (op.results.size() != results_.size() || (takesList_ ? count == 0 : count != operands_.size()))
    return {};
  if (!takesList_)
    return operands_ + results_;
  QList<Parameter> list(count, operands_.first());
  for (qsizetype index = 0; index < count; ++index)
    list[index].name += ' ' + QString::number(index);
  return list + results_;
}

bool checkSignature(Check& check) {
  const qsizetype count = check.parameters().size();
  bool ranksHold = true;
  for (qsizetype argument = 0; argument < count; ++argument)
    ranksHold &= checkRank(check, argument);
  if (!ranksHold)
    return false;
  QHash<QString, Place> firsts;
  for (qsizetype argument = 0; argument < count; ++argument)
    for (qsizetype axis = 0; axis < check.rank(argument).value_or(0); ++axis)
      if (check.parameters()[argument].kind != Kind::ShapeValue && check.extent({argument, axis}))
        checkDimension(check, {argument, axis}, firsts);
  return true;
}

} // namespace passlens::spec
