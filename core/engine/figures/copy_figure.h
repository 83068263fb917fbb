#pragma once

#include "core/model/codegen/profile.h"
#include "core/model/ir/figure.h"
#include "core/model/pipeline/pipeline.h"
#include "core/recorder/snapshots/lineage.h"

namespace passlens {

/// Says why one-shot-bufferize allocated or copied for an op, from the pass's own analysis.
class CopyExplainer {
public:
  /// `before` is the stamped IR that the pass was given. A log does not know a pass's options.
  /// The pass may also be transform-interpreter, with a script that bufferizes.
  CopyExplainer(mlir::ModuleOp before, PassSpec pass, bool knowsOptions, const Lineage& lineage);

  /// `made` has the allocations and copies that the pass made for `op`. `ofInput` is for step 0,
  /// where the user may see a conflict that the pass no longer had.
  Figure figureOf(mlir::Operation* op, const QList<BufferOp>& made, CopyExplainer& ofInput);

private:
  /// Where the analysis has put the marks of one conflict.
  struct Conflict {
    mlir::Operation* definition = nullptr;
    mlir::Operation* write = nullptr;
    mlir::Operation* read = nullptr;
    bool isArgument = false;
  };

  /// Runs the analysis on a clone, once. Returns why it cannot, or an empty string.
  QString analyse();
  /// Takes the clone to the script's one_shot_bufferize. Returns the pass that does the same.
  std::optional<PassSpec> runScript();
  /// Returns what the op has become in the analysed clone, as far as it needs a buffer of its own.
  std::vector<mlir::Operation*> outOfPlaceOpsOf(OpId op);
  void explainEarlierConflict(Figure& figure, mlir::Operation* later);
  void explainCopy(Figure& figure, mlir::Operation* analysed) const;
  void describe(Figure& figure, const Conflict& conflict, mlir::Operation* op) const;
  Paragraph about(mlir::Operation* op, const QString& sentence) const;

  mlir::ModuleOp before_;
  PassSpec pass_;
  bool copiesBeforeWrite_;
  bool knowsOptions_;
  const Lineage& lineage_;
  mlir::OwningOpRef<mlir::ModuleOp> analysed_;
  std::optional<QString> obstacle_;
  std::map<QString, Conflict> conflicts_;
  llvm::DenseSet<mlir::Value> readOnly_;
};

/// Lists what any other pass allocated or copied for an op.
Figure buffersFigureOf(const QString& pass, const QList<BufferOp>& made);

Figure noCopyFigure();

} // namespace passlens
