#pragma once

#include "core/engine/load/loader.h"
#include "core/model/run/input_info.h"
#include "core/model/tosa/finding.h"

#include <map>

namespace passlens {

/// A file of another release, as text that MLIR 22 reads.
struct Upgraded {
  /// The module in generic form. It is empty if the file does not parse as another release's
  /// either, or holds something that cannot be converted.
  QByteArray text;
  /// These errors say why `text` is empty.
  QList<Diagnostic> errors;
  /// Whether `errors` are the real cause, and so replace MLIR 22's own errors on the file.
  bool knowsCause = false;
  /// Maps the line of `text` on which an op starts to the op's position in the user's file.
  std::map<int, Position> places;
  QList<Upgrade> changes;
  /// Whether any change converts a form from before MLIR 22.
  bool hasOldForm = false;
  /// Whether any change converts a form that only later releases have.
  bool hasNewerForm = false;
  /// Whether any change repairs an op for TOSA 1.0's stricter rules.
  bool hasRepair = false;
  /// The ops that could not be upgraded. Their subjects have a position but no op id.
  QList<Finding> obstacles;

  Position placeOf(int line) const;
};

enum class Repairs { On, Off };

/// Converts a file of another release for MLIR 22. `model` supplies the dialects.
Upgraded upgrade(mlir::MLIRContext& model, const QString& fileName, const QByteArray& source,
                 Repairs repairMode);

} // namespace passlens
