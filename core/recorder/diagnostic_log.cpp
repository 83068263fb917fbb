#include "core/recorder/diagnostic_log.h"

#include "core/recorder/op_tracker.h"
#include "core/recorder/stamps.h"

#include <llvm/ADT/bit.h>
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

#ifndef PASSLENS_NO_HOOKS
/// This marker precedes the op's address and origin in a diagnostic's metadata.
constexpr llvm::StringLiteral subjectMark = "passlens.subject";
#endif

DiagnosticLog::Entry entryOf(mlir::Diagnostic& diagnostic) {
  DiagnosticLog::Entry entry{severityOf(diagnostic), diagnostic.getLocation(),
                             llvm::StringRef(diagnostic.str()).trim().str(),
                             idOfStamp(diagnostic.getLocation())};
#ifndef PASSLENS_NO_HOOKS
  const auto& metadata = diagnostic.getMetadata();
  if (entry.origin == OpId::None && metadata.size() >= 3 &&
      metadata[0].getKind() == mlir::DiagnosticArgument::DiagnosticArgumentKind::String &&
      metadata[0].getAsString() == subjectMark) {
    entry.address = llvm::bit_cast<mlir::Operation*>(metadata[1].getAsUnsigned());
    entry.origin = OpId{static_cast<int>(metadata[2].getAsInteger())};
  }
#endif
  return entry;
}

} // namespace

void DiagnosticLog::attachTo(mlir::MLIRContext& context) {
  // The UI shows the op in place, and printing an op can mean printing a whole function.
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
  llvm::erase_if(entries_, [](const Entry& entry) { return entry.severity != Severity::Error; });
  return take();
}

#ifndef PASSLENS_NO_HOOKS
void DiagnosticLog::attribute(mlir::InFlightDiagnostic& diagnostic, mlir::Operation* op) {
  if (mlir::Diagnostic* underlying = diagnostic.getUnderlyingDiagnostic())
    underlying->getMetadata().assign(
        {mlir::DiagnosticArgument(subjectMark),
         mlir::DiagnosticArgument(llvm::bit_cast<uintptr_t>(op)),
         mlir::DiagnosticArgument(static_cast<int>(OpTracker::originByAddress(op)))});
}

#endif

void DiagnosticLog::add(mlir::Diagnostic& diagnostic) {
  const auto placed = [](Entry entry) {
    if (entry.origin == OpId::None)
      entry.origin = OpTracker::originByLocation(entry.location);
    return entry;
  };
  const Entry first = entries_.emplace_back(placed(entryOf(diagnostic)));
  for (mlir::Diagnostic& attached : diagnostic.getNotes()) {
    Entry note = entryOf(attached);
    if (note.location == first.location)
      std::tie(note.origin, note.address) = std::tie(first.origin, first.address);
    entries_.push_back(placed(note));
  }
}

void DiagnosticLog::passOn() {
  llvm::append_range(outer_->entries_, take());
}

} // namespace passlens
