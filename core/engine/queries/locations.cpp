#include "core/engine/queries/locations.h"

#include "core/engine/ir/qt_strings.h"

namespace passlens {

QStringList layersIn(mlir::Location location) {
  QStringList layers;
  location->walk([&](mlir::Location part) {
    if (const auto named = mlir::dyn_cast<mlir::NameLoc>(part))
      layers += toQString(named.getName());
    return mlir::WalkResult::advance();
  });
  layers.removeDuplicates();
  return layers;
}

QStringList codeLinesIn(mlir::Location location, const QString& ownFile) {
  QStringList lines;
  location->walk([&](mlir::Location part) {
    const auto place = mlir::dyn_cast<mlir::FileLineColRange>(part);
    if (place && toQString(place.getFilename()) != ownFile)
      lines += toQString(place.getFilename()) +
               QString(":%1:%2").arg(place.getStartLine()).arg(place.getStartColumn());
    return mlir::WalkResult::advance();
  });
  lines.removeDuplicates();
  return lines;
}

} // namespace passlens
