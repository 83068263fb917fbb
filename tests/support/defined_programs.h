#pragma once

#include <QStringList>

#include <functional>

namespace passlens::test {

/// Returns a number between two, both included.
using Chooser = std::function<int(int, int)>;

/// A function of the dialects that the interpreter knows, which is defined on any integers and on
/// small floats. It has each op on a line of its own, and nothing of docs/known-faults.md.
QByteArray definedProgram(const Chooser& between);

/// Some optimisations, and then the passes that take such a program to the llvm dialect.
QStringList soundPipeline(const Chooser& between);

} // namespace passlens::test
