#pragma once

#include "core/model/run/input_info.h"
#include "core/model/run/rewrite.h"

namespace passlens {

/// The unsaved text of a transform script, which the passes read in place of the file.
struct EditedFile {
  QString path;
  QByteArray text;
  PASSLENS_FIELDS(EditedFile, path, text)
};

/// Holds all that decides a run, for the command line, the window, workspaces and the protocol.
struct RunConfig {
  /// The name that locations and messages give the file.
  QString fileName;
  /// The source is UTF-8 text or bytecode.
  QByteArray source;
  Pipeline pipeline{.preset = "default"};
  TargetChoice target;
  LoadOptions loading;
  QList<DisabledPattern> disabledPatterns;
  QList<EditedFile> editedFiles;

  /// Returns a config for the same input with another pipeline, and no disabled patterns.
  RunConfig withPipeline(const Pipeline& other) const {
    return {fileName, source, other, target, loading, {}, editedFiles};
  }
  /// Re-enables single rewrites, whose step and op id are valid for one text and pipeline only.
  void enableSingleRewrites() {
    disabledPatterns.removeIf([](const DisabledPattern& one) { return one.step.has_value(); });
  }
  PASSLENS_FIELDS(RunConfig, fileName, source, pipeline, target, loading, disabledPatterns,
                  editedFiles)
};

} // namespace passlens
