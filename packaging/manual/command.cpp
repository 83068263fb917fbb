#include "packaging/manual/command.h"

#include <CLI/CLI.hpp>
#include <QRegularExpression>

namespace passlens::manual {
namespace {

/// CLI11 exposes the choices only in a type's name, as in "F:{mlir,svg}".
QStringList choicesIn(const QString& type) {
  static const QRegularExpression members(R"(\{(.*)\})");
  if (const auto match = members.match(type); match.hasMatch())
    return match.captured(1).split(',');
  return type.contains('|') ? type.section(':', 0, 0).split('|') : QStringList();
}

ValueKind kindOf(const Argument& argument) {
  static const QRegularExpression path(R"(^(PATH|FILE|IN|OUT|\w+\.\w+)$)");
  if (!argument.choices.isEmpty())
    return ValueKind::Choice;
  if (argument.value == "FOLDER")
    return ValueKind::Folder;
  return argument.flags.isEmpty() || path.match(argument.value).hasMatch() ? ValueKind::File
                                                                           : ValueKind::Text;
}

Argument argumentOf(const CLI::Option& option) {
  Argument argument{.help = QString::fromStdString(option.get_description()),
                    .isRequired = option.get_required()};
  for (const std::string& letter : option.get_snames())
    argument.flags += "-" + QString::fromStdString(letter);
  for (const std::string& word : option.get_lnames())
    argument.flags += "--" + QString::fromStdString(word);
  if (option.get_items_expected_max() == 0)
    return argument;
  const QString type = QString::fromStdString(option.get_type_name());
  argument.value = argument.flags.isEmpty() ? QString::fromStdString(option.get_name(true))
                                            : type.section(':', 0, 0);
  argument.choices = choicesIn(type);
  argument.kind = kindOf(argument);
  argument.repeats = option.get_expected_max() > 1 ||
                     option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll;
  return argument;
}

} // namespace

Command commandOf(const CLI::App& definition) {
  // An empty group hides an option or a subcommand from --help.
  const auto isShown = [](const auto* thing) { return !thing->get_group().empty(); };
  Command command{QString::fromStdString(definition.get_name()),
                  QString::fromStdString(definition.get_description())};
  for (const CLI::Option* option : definition.get_options(isShown))
    (option->nonpositional() ? command.options : command.positionals) += argumentOf(*option);
  for (const CLI::App* subcommand : definition.get_subcommands(isShown))
    command.subcommands.push_back(commandOf(*subcommand));
  return command;
}

} // namespace passlens::manual
