#pragma once

#include "core/recorder/address_fingerprint.h"
#include "core/recorder/file/ir_capture.h"

#include <map>

namespace passlens {

/// Watches one pass on one op, on the calling thread, until the pass ends or runs another pass.
class PassStretch {
public:
  struct Subject {
    mlir::Operation* op;
    int64_t compilation;
    /// The op is inside the compilation's own.
    bool isPart;
    std::string order;
    std::string instance;
    std::string name;
  };

  /// Makes MLIR's action framework tell of each try of a pattern, in place of the hooks. Returns
  /// false if the compiler handles actions itself.
  static bool listenToActions(mlir::MLIRContext& context);
  static bool isOpenOnThisThread();

  /// `lock` guards `known`, and is held for every call but those from the pass.
  PassStretch(Subject subject, KnownOps& known, std::recursive_mutex& lock);
  ~PassStretch();

  /// Stops watching, and fills in the messages, the rewrites and the IR of a run.
  void finish(plrec::PassRun& run);

private:
  void noteAttempt(const Attempt* attempt);
  mlir::LogicalResult noteDiagnostic(mlir::Diagnostic& diagnostic);
  void tryWithoutHooks(const Attempt& attempt, llvm::function_ref<void()> transform);
  /// Ends the attempt that has begun, as a rewrite if the IR has changed.
  void settleByComparing();
  void captureIfWanted(size_t event);
  plrec::Rewrites rewrites() const;

  Subject subject_;
  KnownOps& known_;
  std::recursive_mutex& lock_;
  RecordingOutput& output_ = *RecordingOutput::get();
  RecordStorage storage_;
  /// Another run of the command has asked for the rewrites of this pass.
  bool isWanted_;
  AddressFingerprint atStart_;
  AddressFingerprint atLastTry_;
  std::unique_ptr<KnownOps::Start> start_;
  RewriteLog log_;
  std::optional<RewriteLog::Watch> watch_;
  /// Maps the id of each op to its index in pre-order, if the rewrites are wanted.
  llvm::DenseMap<int, int> placesAtStart_;
  std::map<size_t, plrec::Blob> afterEvents_;
  std::vector<DiagnosticLog::Entry> messages_;
  plrec::WorkSlot& slot_;
  PassStretch* outer_;
  std::function<void(const Attempt*)> outerOnAttempt_;
  mlir::ScopedDiagnosticHandler listening_;
};

} // namespace passlens
