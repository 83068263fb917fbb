#pragma once

#include "core/client/files/workspace.h"

namespace passlens {

/// A file of MLIR that a run reads besides its input, or a folder of them, such as a transform
/// library.
struct Script {
  struct File {
    QString name;
    QByteArray bytes;
    bool operator==(const File&) const = default;
  };

  /// The path as the pass's options have it.
  QString path;
  bool isFolder = false;
  QList<File> files;

  bool operator==(const Script&) const = default;
};

/// Only .mlir, .mlirbc and .irdl files are read, so that a pipeline from somebody else cannot get
/// any other file into a workspace.
Result<QList<Script>> scriptsOf(Workspace workspace);

/// Copies each script that is not at its path into the user's cache, and has the passes read it
/// there.
Result<Workspace> withScripts(Workspace workspace, const QList<Script>& scripts);

} // namespace passlens
