#include "app/cli/terminal.h"

#include <array>
#include <unistd.h>

namespace passlens::cli {
namespace {

bool isSmartTerminal(FILE* stream) {
  return isatty(fileno(stream)) != 0 && qgetenv("TERM") != "dumb";
}

} // namespace

Terminal::Terminal(FILE* stream)
    : stream_(stream),
      hasColour_(isSmartTerminal(stream) && qEnvironmentVariableIsEmpty("NO_COLOR")) {}

Terminal& Terminal::write(const QString& text, Style style) {
  static constexpr std::array codes{"0", "1", "2", "1;31", "32", "1;33", "1;34"};
  QString safe = text;
  for (QChar& letter : safe)
    if (letter.category() == QChar::Other_Control && letter != '\n' && letter != '\t')
      letter = QChar::ReplacementCharacter;
  if (hasColour_ && style != Style::Plain)
    safe = QString("\033[%1m%2\033[0m").arg(codes[static_cast<size_t>(style)], safe);
  std::fputs(safe.toUtf8().constData(), stream_);
  return *this;
}

void Terminal::endLine() {
  std::fputc('\n', stream_);
}

void showProgress(const QString& text) {
  if (!isSmartTerminal(stderr))
    return;
  std::fputs("\r\033[K", stderr);
  Terminal(stderr).write(text);
}

int fail(const Error& error) {
  Terminal(stderr)
      .write("passlens: ", Style::Bold)
      .write("error: ", Style::Red)
      .write(error.message)
      .endLine();
  return static_cast<int>(error.fault);
}

void printNotes(const QStringList& notes) {
  for (const QString& note : notes)
    Terminal(stderr).write("note: ", Style::Blue).write(note).endLine();
}

} // namespace passlens::cli
