#pragma once

#include "core/model/common/op_id.h"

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
    std::string message;
    /// The id of the diagnostic's op, or of that op's origin in the previous step.
    OpId origin = OpId::None;
    /// The address of the diagnostic's op. It is only compared, since the op may be erased.
    mlir::Operation* address = nullptr;
  };

  /// Installs the handler that feeds the logs. Call it once for each context.
  static void attachTo(mlir::MLIRContext& context);

  /// Records which op a diagnostic is about, since a location may belong to many ops or none.
  static void attribute(mlir::InFlightDiagnostic& diagnostic, mlir::Operation* op);

  DiagnosticLog();
  ~DiagnosticLog();
  DiagnosticLog(const DiagnosticLog&) = delete;
  DiagnosticLog& operator=(const DiagnosticLog&) = delete;

  std::vector<Entry> take() { return std::exchange(entries_, {}); }
  /// Empties the log and returns only the errors, without their notes.
  std::vector<Entry> takeErrors();
  /// Moves the entries to the enclosing log.
  void passOn();
  void add(mlir::Diagnostic& diagnostic);

private:
  DiagnosticLog* outer_;
  std::vector<Entry> entries_;
};

} // namespace passlens
