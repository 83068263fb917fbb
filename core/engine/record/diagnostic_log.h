#pragma once

#include "core/model/diagnostic.h"

#include <mlir/IR/Diagnostics.h>

#include <vector>

namespace passlens {

/// Collects the diagnostics of its own thread while it lives. MLIR's handlers belong to the whole
/// context, which the thread that runs passes shares with the one that answers questions.
class DiagnosticLog {
public:
  struct Entry {
    Severity severity;
    mlir::Location location;
    QString message;
    /// The op that it is about, or the op of the step before that this came from.
    OpId origin = OpId::None;
    /// Of the op that it is about. Only ever compared: the op may be gone.
    mlir::Operation* address = nullptr;
  };

  /// Once for each context.
  static void attachTo(mlir::MLIRContext& context);

  /// A location can be that of many ops, or of none. This says which op a diagnostic is about.
  static void attribute(mlir::InFlightDiagnostic& diagnostic, mlir::Operation* op);

  DiagnosticLog();
  ~DiagnosticLog();
  Q_DISABLE_COPY_MOVE(DiagnosticLog)

  std::vector<Entry> take() { return std::exchange(entries_, {}); }
  /// The errors alone, without their notes.
  std::vector<Entry> takeErrors();
  /// Hands its entries to the log that it lies within.
  void passOn();

private:
  void add(mlir::Diagnostic& diagnostic);

  DiagnosticLog* outer_;
  std::vector<Entry> entries_;
};

class Lineage;

/// Takes a log's entries. Only those that point straight into `fileName` have a place.
QList<Diagnostic> diagnosticsIn(const QString& fileName, DiagnosticLog& log);
/// With the op and the place that each origin leads to.
QList<Diagnostic> diagnosticsOf(const std::vector<DiagnosticLog::Entry>& entries,
                                const Lineage& lineage, const QString& fileName);

} // namespace passlens
