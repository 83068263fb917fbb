#include "packaging/manual/man_page.h"

#include <algorithm>

namespace passlens::manual {
namespace {

QString escaped(QString text) {
  return text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('\n', ' ');
}

QString bold(const QString& text) {
  return "\\fB" + escaped(text) + "\\fR";
}
QString italic(const QString& text) {
  return "\\fI" + escaped(text) + "\\fR";
}

/// Starts the line with `\&`, since roff would read a leading dot as a request.
QString sentence(const QString& text) {
  return "\\&" + escaped(text) + (text.endsWith('.') ? "\n" : ".\n");
}

QString boldList(QStringList words) {
  std::ranges::transform(words, words.begin(), bold);
  return words.join(", ");
}

QString usageOf(const QString& invocation, const Command& command) {
  QString usage = bold(invocation);
  for (const Argument& positional : command.positionals)
    usage += QString(positional.isRequired ? " %1" : " [%1]").arg(italic(positional.value));
  for (const Argument& option : command.options)
    if (option.isRequired)
      usage += ' ' + bold(option.flags.first()) + ' ' + italic(option.value);
  return usage + " [" + italic("OPTIONS") + "]\n";
}

QString entryOf(const Argument& argument) {
  QString term = boldList(argument.flags);
  if (!argument.value.isEmpty())
    term += ' ' + italic(argument.value);
  QString entry = ".TP\n" + term.trimmed() + '\n' + sentence(argument.help);
  if (!argument.choices.isEmpty() && !argument.value.contains('|'))
    entry += "One of " + boldList(argument.choices) + ".\n";
  if (argument.repeats)
    entry += "May be repeated.\n";
  return entry;
}

/// Returns the options that most subcommands take, so that the page describes them once.
QList<Argument> sharedOptionsOf(const Command& program) {
  QList<Argument> shared;
  for (const Command& subcommand : program.subcommands)
    for (const Argument& option : subcommand.options) {
      const auto takers = std::ranges::count_if(program.subcommands, [&](const Command& other) {
        return other.options.contains(option);
      });
      if (2 * takers > std::ssize(program.subcommands) && !shared.contains(option))
        shared += option;
    }
  return shared;
}

QString sharedNoteOf(const Command& command, const QList<Argument>& shared) {
  QStringList taken;
  QStringList refused;
  for (const Argument& option : shared)
    (command.options.contains(option) ? taken : refused) += option.flags.last();
  if (refused.isEmpty())
    return "It takes the shared options.\n";
  if (refused.size() < taken.size())
    return "It takes the shared options, except " + boldList(refused) + ".\n";
  return "Of the shared options it takes only " + boldList(taken) + ".\n";
}

QString argumentsOf(const Command& command, const QList<Argument>& shared) {
  QString text = sharedNoteOf(command, shared);
  for (const Argument& argument : command.positionals + command.options)
    if (!shared.contains(argument))
      text += entryOf(argument);
  return text;
}

} // namespace

QString manSynopsis(const Command& program) {
  QStringList usages{usageOf(program.name, program)};
  for (const Command& subcommand : program.subcommands)
    usages += usageOf(program.name + ' ' + subcommand.name, subcommand);
  return usages.join(".br\n");
}

QString manReference(const Command& program) {
  const QList<Argument> shared = sharedOptionsOf(program);
  QString text = ".SH OPTIONS\n" + sentence("Without a subcommand, passlens opens its window") +
                 argumentsOf(program, shared) + ".SH SHARED OPTIONS\n";
  for (const Argument& option : shared)
    text += entryOf(option);
  text += ".SH SUBCOMMANDS\n";
  for (const Command& subcommand : program.subcommands)
    text += ".SS " + escaped(subcommand.name) + '\n' + sentence(subcommand.help) +
            argumentsOf(subcommand, shared);
  return text;
}

} // namespace passlens::manual
