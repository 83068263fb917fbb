#pragma once

#include "core/model/pipeline.h"

namespace passlens {

/// How the user asked for a file to be read. A workspace needs their consent for a program or
/// plugin.
struct LoadOptions {
  /// Also repairs a file that has no old form, and only breaks TOSA 1.0's stricter rules.
  bool upgrades = false;
  /// Of a file that is split by `// -----`, from 1. 0 is the whole file.
  int part = 0;
  QStringList passPlugins;
  QStringList dialectPlugins;
  QString irdlFile;
  /// A program like mlir-opt that is to run the passes.
  QString optTool;

  /// The plugins and the IRDL file, as mlir-opt takes them.
  QStringList optFlags() const;
  PASSLENS_FIELDS(LoadOptions, upgrades, part, passPlugins, dialectPlugins, irdlFile, optTool)
};

/// The steps of all but `Parsed` are kept as text.
enum class InputKind { Parsed, Foreign, Log, Tool };

QString nameOf(InputKind kind);

struct Upgrade {
  QString change;
  int count = 0;
  PASSLENS_FIELDS(Upgrade, change, count)
};

/// The passes of one `// RUN:` command.
struct RunLine {
  int line = 0;
  Pipeline pipeline;
  /// Why the command cannot be run whole, if it cannot. It then has no passes.
  QString refusal;
  PASSLENS_FIELDS(RunLine, line, pipeline, refusal)
};

/// What a file turned out to be, and what was done to read it.
struct Reading {
  InputKind kind = InputKind::Parsed;
  QList<Upgrade> upgrades;
  /// Whether `LoadOptions::upgrades` would repair something in a file that does not verify.
  bool offersUpgrade = false;
  QStringList unknownDialects;
  /// A title for each, if there are several.
  QStringList parts;
  QList<RunLine> runLines;

  /// Each is a sentence or two, or empty if there is nothing to say.
  QString upgradeNote() const;
  QString dialectNote() const;
  PASSLENS_FIELDS(Reading, kind, upgrades, offersUpgrade, unknownDialects, parts, runLines)
};

} // namespace passlens
