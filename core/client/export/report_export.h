#pragma once

#include "core/client/export/exporter.h"

namespace passlens {

/// Makes the HTML page of the steps up to `last`.
Task<Result<QByteArray>> exportReport(std::shared_ptr<Session> session, StepIndex last,
                                      ExportOptions options, EngineWorker& layouts);

} // namespace passlens
