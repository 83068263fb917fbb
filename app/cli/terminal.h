#pragma once

#include "core/model/common/result.h"

#include <QStringList>

#include <cstdio>

namespace passlens::cli {

enum class Style { Plain, Bold, Faint, Red, Green, Yellow, Blue };

/// Standard output or standard error, in colour if it is a terminal and NO_COLOR is not set.
class Terminal {
public:
  explicit Terminal(FILE* stream);

  /// Control characters in `text` are replaced, so that a file cannot steer the terminal.
  Terminal& write(const QString& text, Style style = Style::Plain);
  void endLine();

private:
  FILE* stream_;
  bool hasColour_;
};

/// Shows a progress line on standard error if that is a terminal. The next call replaces it.
void showProgress(const QString& text);

/// Says what went wrong on standard error, and returns the exit code.
int fail(const Error& error);

/// Prints notes on standard error.
void printNotes(const QStringList& notes);

} // namespace passlens::cli
