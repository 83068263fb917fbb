#pragma once

#include "core/engine/load/loader.h"
#include "core/model/finding.h"
#include "core/model/formats/reading.h"

#include <map>

namespace passlens {

/// A file of another release, as text that MLIR 22 reads.
struct Upgraded {
  /// In generic form. Empty if the file does not parse as another release's either, or holds
  /// something that cannot be converted.
  QByteArray text;
  /// Why it is empty.
  QList<Diagnostic> errors;
  /// Whether those errors are the cause, whatever MLIR 22 says of the file.
  bool knowsCause = false;
  /// For the line of the text on which an op starts, the op's place in the user's file.
  std::map<int, Position> places;
  QList<Upgrade> changes;
  /// Whether any of them is for a form that MLIR no longer has.
  bool hasOldForm = false;
  /// Whether any is for a form that only later releases have.
  bool hasNewerForm = false;
  /// Whether any is for TOSA 1.0's stricter rules.
  bool hasRepair = false;
  /// What could not be upgraded. Their subjects have no op.
  QList<Finding> obstacles;

  Position placeOf(int line) const;
};

enum class Repairs { On, Off };

/// `model` says which dialects there are.
Upgraded upgrade(mlir::MLIRContext& model, const QString& fileName, const QByteArray& source,
                 Repairs repairMode);

} // namespace passlens
