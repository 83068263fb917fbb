#pragma once

#include "core/model/common/result.h"

#include <QStringList>

namespace passlens {

struct ShellCommand {
  QStringList words;
  /// These are the files named by `<` and `>`.
  QString input;
  QString output;
};

/// Commands with `|` between them.
using ShellPipe = QList<ShellCommand>;

/// Splits text at `&&`, `||`, `;` and line ends as a shell would, and expands nothing.
/// QProcess::splitCommand knows no single quotes, and wordexp would expand variables and patterns.
Result<QList<ShellPipe>> splitShellText(QString text);

/// Splits a single command, and refuses pipes and redirections.
Result<QStringList> wordsOfCommand(const QString& command);

QString quotedForShell(QString word);
QString joinedForShell(QStringList words);

} // namespace passlens
