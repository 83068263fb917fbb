#pragma once

#include <QStringList>

namespace CLI {
class App;
} // namespace CLI

namespace passlens::manual {

/// The kind of value that an option or a positional argument takes.
enum class ValueKind { None, Text, Choice, File, Folder };

struct Argument {
  /// The flags are like "-o" and "--output". A positional argument has none.
  QStringList flags;
  /// The value's placeholder, such as "OUT.svg".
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

/// Extracts what --help shows. A value is a choice if it uses CLI::IsMember or is named like "a|b".
/// It is a path if it is positional, or named like PATH, FILE, IN, OUT, FOLDER or "X.npy".
Command commandOf(const CLI::App& definition);

} // namespace passlens::manual
