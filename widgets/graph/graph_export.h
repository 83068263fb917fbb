#pragma once

#include "core/client/exporter.h"
#include "widgets/graph/drawing.h"

namespace passlens {

struct GraphExport {
  GraphChoices choices;
  Look look;
  TargetChoice target;
  Limits limits;
  /// Is told of a coarse layout, and of a picture that had to be made smaller.
  std::function<void(const QString&)> warn;
};

/// For `ExportOptions`. A PNG needs a QGuiApplication.
DrawGraph graphDrawer(const GraphExport& settings);

} // namespace passlens
