#pragma once

#include "core/engine/load/loader.h"
#include "core/model/finding.h"
#include "core/model/formats/reading.h"

#include <map>

namespace passlens {

/// A file of an older release, as text that MLIR 22 reads.
struct Upgraded {
  /// In generic form. Empty if the file does not parse as an older one either.
  QByteArray text;
  /// Why it does not.
  QList<Diagnostic> errors;
  /// For the line of the text on which an op starts, the op's place in the user's file.
  std::map<int, Position> places;
  QList<Upgrade> changes;
  /// Whether any of them is for a form that MLIR no longer has.
  bool hasOldForm = false;
  /// What could not be upgraded. Their subjects have no op.
  QList<Finding> obstacles;

  Position placeOf(int line) const;
};

/// `model` says which dialects there are.
Upgraded upgrade(mlir::MLIRContext& model, const QString& fileName, const QByteArray& source);

} // namespace passlens
