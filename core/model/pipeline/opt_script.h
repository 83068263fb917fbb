#pragma once

#include "core/model/pipeline/pipeline.h"
#include "core/model/pipeline/shell_words.h"

#include <QHash>

#include <optional>

namespace passlens {

/// What `mlir-opt` commands do to a file.
struct OptCommand {
  Pipeline pipeline;
  /// Holds mlir-opt's own options, such as `--mlir-print-ir-after-all`. Any other flag is a pass.
  QStringList ignoredFlags;
};

/// Reads shell commands in their order, and follows the IR through their pipes and files. It runs
/// nothing. A pipeline is given whole or refused: no word that might be a pass is left out.
class OptScript {
public:
  /// With an `inputName`, such as lit's "%s", only commands that start from that file count.
  /// `ownTool` is a program like mlir-opt whose name does not say so.
  explicit OptScript(QString inputName = {}, QString ownTool = {})
      : inputName_(std::move(inputName)), ownTool_(std::move(ownTool)) {}

  struct Outcome {
    /// All the passes between the input and the pipe's last pass.
    Result<OptCommand> command;
    /// Whether the pipe continues from a file that an earlier pipe's passes wrote.
    bool isSequel = false;
  };
  /// Returns nullopt for a pipe without passes.
  std::optional<Outcome> read(const ShellPipe& pipe);

private:
  /// Returns the index of the word that names a program like mlir-opt, or -1.
  qsizetype toolIn(const QStringList& words) const;
  Result<OptCommand> contentOf(const QString& file) const;

  QString inputName_;
  QString ownTool_;
  /// Maps each file that a command wrote to the passes that produced it.
  QHash<QString, Result<OptCommand>> files_;
};

} // namespace passlens
