#pragma once

#include "core/model/common/ids.h"
#include "core/model/tensor/distribution.h"

#include <QStringList>

#include <optional>

namespace passlens {

struct Fact {
  QString name;
  QString text;
  /// For an operand, the op that defines it.
  OpId op = OpId::None;
  PASSLENS_FIELDS(Fact, name, text, op)
};

struct OpDetails {
  OpId id = OpId::None;
  QString name;
  Position source;
  /// These hold what the front end wrote into `loc(...)`: layer names, and lines of other files.
  QStringList layers;
  QStringList codeLines;
  QList<Fact> operands;
  QList<Fact> results;
  QList<Fact> attributes;
  /// This is set for a constant whose values are in the file.
  std::optional<Distribution> values;
  PASSLENS_FIELDS(OpDetails, id, name, source, layers, codeLines, operands, results, attributes,
                  values)
};

} // namespace passlens
