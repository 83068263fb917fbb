#include "app/cli/problem_printer.h"

#include "core/model/text/page.h"

#include <QFileInfo>

namespace passlens::cli {
namespace {

constexpr qsizetype widestExcerpt = 160;
constexpr qsizetype mostFrames = 24;

Style styleOf(Severity severity) {
  return severity == Severity::Error     ? Style::Red
         : severity == Severity::Warning ? Style::Yellow
                                         : Style::Blue;
}

} // namespace

ProblemPrinter::ProblemPrinter(const FinishedRun& run, FILE* stream)
    : run_(run), terminal_(stream) {}

void ProblemPrinter::print(const Problem& problem) {
  const FilePlace& elsewhere = problem.elsewhere;
  const Position position = elsewhere ? elsewhere.position : problem.subject.source;
  terminal_.write(
      (elsewhere ? elsewhere.file : run_.config().fileName) +
          (position ? QString(":%1:%2: ").arg(position.line).arg(position.column) : ": "),
      Style::Bold);
  terminal_.write(nameOf(problem.severity) + ": ", styleOf(problem.severity));
  terminal_.write(problem.headline());
  if (problem.kind && problem.severity != Severity::Note)
    terminal_.write(" [" + nameOf(*problem.kind) + ']', Style::Faint);
  else if (problem.isOfBackend)
    terminal_.write(" [LLVM]", Style::Faint);
  else if (!problem.kind && problem.step.value > 0)
    terminal_.write(QString(" [step %1, %2]")
                        .arg(problem.step.value)
                        .arg(run_.session->plan()[problem.step.value].name),
                    Style::Faint);
  terminal_.endLine();
  if (position)
    printExcerpt(linesOf(elsewhere.file), position);
  if (!problem.fix.sentence.isEmpty())
    terminal_.write("  fix: ", Style::Green).write(problem.fix.sentence).endLine();
}

const std::vector<std::string_view>& ProblemPrinter::linesOf(const QString& file) {
  const auto [entry, isNew] = texts_.try_emplace(file);
  auto& [source, lines] = entry->second;
  if (!isNew)
    return lines;
  // A location can name any file, so only one that the run has read is shown.
  if (file.isEmpty())
    source = run_.source;
  else if (std::ranges::count(run_.inputs, QFileInfo(file),
                              [](const QString& path) { return QFileInfo(path); }) > 0)
    if (const Result<Source> read = readSource(file))
      source = *read;
  return lines = splitLines(source.isText() ? viewOf(source.bytes) : "");
}

void ProblemPrinter::printExcerpt(const std::vector<std::string_view>& lines, Position position) {
  if (position.line > std::ssize(lines))
    return;
  const std::string_view line = lines[position.line - 1];
  const size_t caret = std::min<size_t>(std::max(position.column - 1, 0), line.size());
  // Only the part around the caret is shown, since a line can hold megabytes of weights.
  const size_t start = caret > widestExcerpt / 2 ? caret - widestExcerpt / 2 : 0;
  const auto part = [&](size_t from, size_t length) {
    return stringOf(line.substr(from, length)).replace('\t', ' ');
  };
  const QString before = (start > 0 ? "..." : "") + part(start, caret - start);
  const size_t rest = widestExcerpt - (caret - start);
  const QString number = QString::number(position.line).rightJustified(5);
  terminal_.write(number + " | ", Style::Faint);
  terminal_.write(before + part(caret, rest) + (caret + rest < line.size() ? "..." : "")).endLine();
  terminal_.write(QString(number.size(), ' ') + " | ", Style::Faint);
  terminal_.write(QString(before.size(), ' ') + '^', Style::Green).endLine();
}

void ProblemPrinter::printMessagesOfSteps() {
  for (const Step& step : run_.session->steps()) {
    if (!step.printed.isEmpty())
      terminal_.write(step.printed.endsWith('\n') ? step.printed : step.printed + '\n');
    for (const Problem& problem : problemsOf(step))
      print(problem);
    for (const QString& frame : step.numberedFrames(mostFrames))
      terminal_.write("  " + frame).endLine();
  }
}

} // namespace passlens::cli
