#pragma once

#include "core/model/common/result.h"

#include <QFile>
#include <QStringList>

namespace passlens::os {

struct CommandToRecord {
  QStringList words;
  QString folder;
  /// If set, this is a second run, without a terminal. See `plrec::wantedVariable`.
  QString wanted;
};

struct RecordedCommand {
  /// It is 128 and the signal's number if a signal ended the command, as in a shell.
  int exitCode = 0;
  bool hasPasses = false;
};

/// Runs a command with the recorder preloaded, and writes its recording to an open, empty file.
Result<RecordedCommand> recordCommand(const CommandToRecord& command, QFile& output);

/// Returns the path of one of Passlens's own libraries, in a form that LD_PRELOAD takes.
Result<QString> preloadablePathOf(const QString& library);

/// What a program's file says about the MLIR in it.
struct MlirLinkage {
  QString path;
  /// The name of the shared libMLIR that the program links, if it does.
  QString library;
  bool isStatic = false;
  /// The program links the libMLIR of this release, and leaves its `main` to `MlirOptMain`.
  bool isOptToolOfThisMlir = false;
};
MlirLinkage mlirLinkageOf(const QString& program);

} // namespace passlens::os
