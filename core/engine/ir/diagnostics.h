#pragma once

#include "core/model/common/diagnostic.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/snapshots/lineage.h"

namespace passlens {

/// Returns the first place in a file that a location has, if any.
FilePlace placeOf(mlir::Location location);

/// Takes a log's entries. Only those located directly in `fileName` get a position.
QList<Diagnostic> diagnosticsIn(const QString& fileName, DiagnosticLog& log);

/// Converts log entries, and finds each one's op and source position through the lineage.
QList<Diagnostic> diagnosticsOf(const std::vector<DiagnosticLog::Entry>& entries,
                                const Lineage& lineage, const QString& fileName);

} // namespace passlens
