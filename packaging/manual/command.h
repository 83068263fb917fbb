#pragma once

#include <QStringList>

namespace CLI {
class App;
} // namespace CLI

namespace passlens::manual {

/// What follows an option, or stands alone.
enum class ValueKind { None, Text, Choice, File, Folder };

struct Argument {
  /// "-o" and "--output". A positional argument has none.
  QStringList flags;
  /// "OUT.svg"
  QString value;
  QString help;
  ValueKind kind = ValueKind::None;
  QStringList choices;
  bool isRequired = false;
  bool repeats = false;

  bool operator==(const Argument&) const = default;
};

struct Command {
  QString name;
  QString help;
  QList<Argument> positionals;
  QList<Argument> options;
  std::vector<Command> subcommands;
};

/// What --help shows. A value is one of a few if it is checked with CLI::IsMember or named like
/// "a|b". It is a path if it is positional, or named like PATH, FILE, IN, OUT, FOLDER or "X.npy".
Command commandOf(const CLI::App& definition);

} // namespace passlens::manual
