#include "core/engine/ir/diagnostics.h"

#include "core/engine/ir/qt_strings.h"

namespace passlens {
namespace {

/// Returns the position of a plain file location, as parser errors and block arguments have.
Position placeIn(const QString& fileName, mlir::Location location) {
  const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(location);
  return place && toQString(place.getFilename()) == fileName
             ? Position{static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())}
             : Position();
}

} // namespace

FilePlace placeOf(mlir::Location location) {
  const auto place = unstamped(location)->findInstanceOf<mlir::FileLineColLoc>();
  return place ? FilePlace{toQString(place.getFilename()),
                           {static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())}}
               : FilePlace();
}

QList<Diagnostic> diagnosticsIn(const QString& fileName, DiagnosticLog& log) {
  QList<Diagnostic> diagnostics;
  for (const DiagnosticLog::Entry& entry : log.take())
    diagnostics +=
        {entry.severity, {.source = placeIn(fileName, entry.location)}, toQString(entry.message)};
  return diagnostics;
}

QList<Diagnostic> diagnosticsOf(const std::vector<DiagnosticLog::Entry>& entries,
                                const Lineage& lineage, const QString& fileName) {
  QList<Diagnostic> diagnostics;
  for (const DiagnosticLog::Entry& entry : entries) {
    const QString message = toQString(entry.message);
    Subject subject = lineage.subjectOf(entry.origin);
    subject.op = lineage.derivedOp(entry.origin, entry.address, opNamedIn(message).toStdString());
    if (!subject.source)
      subject.source = placeIn(fileName, entry.location);
    const FilePlace place = subject.source ? FilePlace() : placeOf(entry.location);
    diagnostics +=
        {entry.severity, subject, message, place.file == fileName || !place ? FilePlace() : place};
  }
  return diagnostics;
}

} // namespace passlens
