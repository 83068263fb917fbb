#pragma once

#include <mlir/IR/Location.h>

#include <QStringList>

namespace passlens {

/// The names that a front end gave an op, from the outside in.
QStringList layersIn(mlir::Location location);

/// "net.py:12:8" for each place that is not in `ownFile`, the innermost call first.
QStringList codeLinesIn(mlir::Location location, const QString& ownFile);

} // namespace passlens
