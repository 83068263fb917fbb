#pragma once

#include <mlir/IR/Location.h>

#include <QStringList>

namespace passlens {

/// Returns the names that a front end gave an op, outermost first.
QStringList layersIn(mlir::Location location);

/// Returns a text such as "net.py:12:8" for each place outside `ownFile`, innermost call first.
QStringList codeLinesIn(mlir::Location location, const QString& ownFile);

} // namespace passlens
