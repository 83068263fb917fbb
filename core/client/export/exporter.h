#pragma once

#include "core/client/process/engine_worker.h"
#include "core/client/run/session.h"
#include "core/model/execution/verdict.h"
#include "core/render/graph_drawing.h"

namespace passlens {

struct ExportOptions {
  ExportFormat format = ExportFormat::Mlir;
  bool withLocations = false;

  // The choices and the look apply to graphs. A report takes only the grouping and the colouring;
  // it folds bodies as usual, and has both themes.
  GraphChoices choices;
  Look look;
  /// The findings for this target are marked.
  TargetChoice target;
  /// Called with a warning if the layout is coarse, or if the picture had to be made smaller.
  std::function<void(const QString&)> warn = [](const QString&) {};
  /// A report carries the verdict on its run, if there is one.
  std::optional<Verdict> verdict;
  /// These apply to LLVM IR and assembly.
  CodegenOptions codegen;
  bool finishesLowering = false;
};

/// Returns a name such as "03-canonicalize.mlir".
QString exportNameOf(const Plan& plan, StepIndex step, ExportFormat format);

// Each task keeps its session alive, so an edit cannot cut an export short. A PNG needs a
// QGuiApplication.

/// An HTML report covers all steps up to `step`.
Task<Result<QByteArray>> exportedBytes(std::shared_ptr<Session> session, StepIndex step,
                                       ExportOptions options, EngineWorker& layouts);
Task<Result<>> exportStep(std::shared_ptr<Session> session, StepIndex step, ExportOptions options,
                          QString path);
Task<Result<>> writeReproducer(std::shared_ptr<Session> session, QString path);
/// Writes on another thread, unless there is an error in place of the bytes.
Task<Result<>> writeInBackground(QString path, Result<QByteArray> bytes);

} // namespace passlens
