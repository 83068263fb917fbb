#include "core/engine/record/diagnostic_log.h"

#include "core/engine/qt_strings.h"
#include "core/engine/record/lineage.h"

#include <mlir/IR/MLIRContext.h>

namespace passlens {
namespace {

thread_local DiagnosticLog* innermostLog = nullptr;

Severity severityOf(const mlir::Diagnostic& diagnostic) {
  switch (diagnostic.getSeverity()) {
  case mlir::DiagnosticSeverity::Note:
    return Severity::Note;
  case mlir::DiagnosticSeverity::Warning:
    return Severity::Warning;
  case mlir::DiagnosticSeverity::Remark:
    return Severity::Remark;
  case mlir::DiagnosticSeverity::Error:
    break;
  }
  return Severity::Error;
}

/// The parser, and a block's arguments, point straight into the file.
Position placeIn(const QString& fileName, mlir::Location location) {
  const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(location);
  return place && toQString(place.getFilename()) == fileName
             ? Position{static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())}
             : Position();
}

} // namespace

void DiagnosticLog::attachTo(mlir::MLIRContext& context) {
  // The op is shown in place, and printing it can mean printing a whole function.
  context.printOpOnDiagnostic(false);
  // MLIR's parallel loops emit their workers' diagnostics again on the thread that started them.
  context.getDiagEngine().registerHandler([](mlir::Diagnostic& diagnostic) {
    if (innermostLog)
      innermostLog->add(diagnostic);
    return mlir::success(innermostLog != nullptr);
  });
}

DiagnosticLog::DiagnosticLog() : outer_(std::exchange(innermostLog, this)) {}

DiagnosticLog::~DiagnosticLog() {
  innermostLog = outer_;
}

std::vector<DiagnosticLog::Entry> DiagnosticLog::takeErrors() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.severity != Severity::Error; });
  return take();
}

void DiagnosticLog::add(const mlir::Diagnostic& diagnostic) {
  entries_.push_back({severityOf(diagnostic), diagnostic.getLocation(),
                      QString::fromStdString(diagnostic.str()).trimmed()});
  for (const mlir::Diagnostic& note : diagnostic.getNotes())
    add(note);
}

void DiagnosticLog::passOn() {
  llvm::append_range(outer_->entries_, take());
}

QList<Diagnostic> diagnosticsIn(const QString& fileName, DiagnosticLog& log) {
  QList<Diagnostic> diagnostics;
  for (const DiagnosticLog::Entry& entry : log.take())
    diagnostics += {entry.severity, {.source = placeIn(fileName, entry.location)}, entry.message};
  return diagnostics;
}

QList<Diagnostic> diagnosticsOf(const std::vector<DiagnosticLog::Entry>& entries,
                                const Lineage& lineage, const QString& fileName) {
  QList<Diagnostic> diagnostics;
  for (const DiagnosticLog::Entry& entry : entries) {
    Subject subject = lineage.subjectOf(entry.location);
    subject.op = lineage.heirOf(subject.op, opNamedIn(entry.message));
    if (const Position place = placeIn(fileName, entry.location))
      subject.source = place;
    diagnostics += {entry.severity, subject, entry.message};
  }
  return diagnostics;
}

} // namespace passlens
