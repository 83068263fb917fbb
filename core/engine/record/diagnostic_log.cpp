#include "core/engine/record/diagnostic_log.h"

#include "core/engine/qt_strings.h"
#include "core/engine/record/op_tracker.h"
#include "core/engine/record/stamps.h"

#include <mlir/IR/MLIRContext.h>

#include <bit>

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

/// In a diagnostic's metadata, an op's address and origin follow this.
constexpr llvm::StringLiteral subjectMark = "passlens.subject";

DiagnosticLog::Entry entryOf(mlir::Diagnostic& diagnostic) {
  DiagnosticLog::Entry entry{severityOf(diagnostic), diagnostic.getLocation(),
                             QString::fromStdString(diagnostic.str()).trimmed(),
                             idOfStamp(diagnostic.getLocation())};
  const auto& metadata = diagnostic.getMetadata();
  if (entry.origin == OpId::None && metadata.size() >= 3 &&
      metadata[0].getKind() == mlir::DiagnosticArgument::DiagnosticArgumentKind::String &&
      metadata[0].getAsString() == subjectMark) {
    entry.address = std::bit_cast<mlir::Operation*>(metadata[1].getAsUnsigned());
    entry.origin = OpId{static_cast<int>(metadata[2].getAsInteger())};
  }
  return entry;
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

void DiagnosticLog::attribute(mlir::InFlightDiagnostic& diagnostic, mlir::Operation* op) {
  if (mlir::Diagnostic* underlying = diagnostic.getUnderlyingDiagnostic())
    underlying->getMetadata().assign(
        {mlir::DiagnosticArgument(subjectMark),
         mlir::DiagnosticArgument(std::bit_cast<uintptr_t>(op)),
         mlir::DiagnosticArgument(static_cast<int>(OpTracker::originByAddress(op)))});
}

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
    Subject subject = lineage.subjectOf(entry.origin);
    subject.op = lineage.derivedOp(entry.origin, entry.address, opNamedIn(entry.message));
    if (!subject.source)
      subject.source = placeIn(fileName, entry.location);
    diagnostics += {entry.severity, subject, entry.message};
  }
  return diagnostics;
}

} // namespace passlens
