#pragma once

#include "core/client/export/exporter.h"

namespace passlens {

/// Draws a step's graph as SVG, PNG or DOT.
Task<Result<QByteArray>> exportGraph(std::shared_ptr<Session> session, StepIndex step,
                                     ExportOptions options, EngineWorker& layouts);

} // namespace passlens
