#include "packaging/manual/completions.h"

#include <QRegularExpression>

namespace passlens::manual {
namespace {

QString shellQuoted(QString word) {
  return '\'' + word.replace('\'', R"('\'')") + '\'';
}

QString casesOf(const Command& program, QString (*bodyOf)(const Command&)) {
  QString cases;
  for (const Command& subcommand : program.subcommands)
    cases += "  " + subcommand.name + ")\n" + bodyOf(subcommand) + "    ;;\n";
  return cases + "  *)\n" + bodyOf(program) + "    ;;\n";
}

QString shellArray(const QString& name, const QStringList& items) {
  return items.isEmpty() ? QString()
                         : "    " + name + "=(\n      " + items.join("\n      ") + "\n    )\n";
}

QString bashValueOf(const Argument& argument) {
  switch (argument.kind) {
  case ValueKind::None:
    return "none";
  case ValueKind::Text:
    return "text";
  case ValueKind::File:
    return "file";
  case ValueKind::Folder:
    return "folder";
  case ValueKind::Choice:
    break;
  }
  return shellQuoted("choice " + argument.choices.join(' '));
}

QString bashBodyOf(const Command& command) {
  QStringList subcommands;
  QStringList positionals;
  QStringList options;
  for (const Command& subcommand : command.subcommands)
    subcommands += subcommand.name;
  for (const Argument& positional : command.positionals)
    positionals += bashValueOf(positional);
  for (const Argument& option : command.options)
    for (const QString& flag : option.flags)
      options += '[' + flag + "]=" + bashValueOf(option);
  return shellArray("subcommands", subcommands) + shellArray("positionals", positionals) +
         shellArray("options", options);
}

/// Escapes the characters that separate the fields of a zsh _arguments specification.
QString zshText(QString text) {
  static const QRegularExpression special(R"(([\[\]:\\]))");
  return text.replace(special, R"(\\1)");
}

QString zshValueOf(const Argument& argument) {
  const QString label = ':' + zshText(argument.value) + ':';
  switch (argument.kind) {
  case ValueKind::None:
    return {};
  case ValueKind::Text:
    return label + ' ';
  case ValueKind::File:
    return label + "_files";
  case ValueKind::Folder:
    return label + "_files -/";
  case ValueKind::Choice:
    break;
  }
  return label + '(' + argument.choices.join(' ') + ')';
}

QString zshBodyOf(const Command& command) {
  QStringList subcommands;
  QStringList positionals;
  QStringList options;
  for (const Command& subcommand : command.subcommands)
    subcommands += shellQuoted(subcommand.name + ':' + subcommand.help);
  for (const Argument& positional : command.positionals)
    positionals += shellQuoted(zshValueOf(positional));
  for (const Argument& option : command.options) {
    const QString repetition = option.repeats ? "*" : '(' + option.flags.join(' ') + ')';
    for (const QString& flag : option.flags) {
      const bool takesEquals = option.kind != ValueKind::None && flag.startsWith("--");
      options += shellQuoted(repetition + flag + (takesEquals ? "=[" : "[") + zshText(option.help) +
                             ']' + zshValueOf(option));
    }
  }
  return shellArray("subcommands", subcommands) + shellArray("positionals", positionals) +
         shellArray("flags", options);
}

} // namespace

QString bashCases(const Command& program) {
  return casesOf(program, bashBodyOf);
}
QString zshCases(const Command& program) {
  return casesOf(program, zshBodyOf);
}

} // namespace passlens::manual
