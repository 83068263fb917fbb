#include "core/engine/record/diagnostic_log.h"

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

} // namespace passlens
