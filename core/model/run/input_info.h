#pragma once

#include "core/model/pipeline/pipeline.h"

namespace passlens {

/// How the user asked for a file to be read. A workspace needs their consent for a program or
/// plugin.
struct LoadOptions {
  /// Upgrades even a file that has no old syntax, and only breaks TOSA 1.0's stricter rules.
  bool upgrades = false;
  /// Selects a part, from 1, of a file that is split by `// -----`, or a compilation of a log. 0 is
  /// the whole file, or the first compilation.
  int part = 0;
  QStringList passPlugins;
  QStringList dialectPlugins;
  QString irdlFile;
  /// A program like mlir-opt that is to run the passes.
  QString optTool;
  /// The user lets the command of a recording run again. No file can say so.
  bool mayRunCommand = false;

  /// Returns the mlir-opt flags that load the plugins and the IRDL file.
  QStringList optFlags() const;
  PASSLENS_FIELDS(LoadOptions, upgrades, part, passPlugins, dialectPlugins, irdlFile, optTool,
                  mayRunCommand)
};

/// Says what the source of a run's steps can do. Other code tests these traits, never the kind.
struct SourceTraits {
  /// The kind is for messages and JSON only: "mlir", "foreign", "log", "recording", "opt-tool" or
  /// "rewrites".
  QString kind = "mlir";
  /// The source runs the config's pipeline, so it could also run another.
  bool runsPipeline = true;
  /// The passes came with the input. They ran earlier.
  bool bringsPasses = false;
  /// The source can list a pass's rewrites, and say why a pattern failed.
  bool entersPasses = true;
  /// MLIR has parsed each step. Otherwise steps are text, which MLIR may be unable to read.
  bool parsesSteps = true;
  /// The plan grows as each pass starts.
  bool growsPlan = false;
  /// The steps are rewrites. They have no op counts, and printing one may take a replay.
  bool hasRewriteSteps = false;
  /// MLIR knows the dialects, but cannot parse the file. Step 0 has its text, and has failed.
  bool failsToParse = false;
  /// The passes that came with the input were watched, so none is missing and each has its time.
  bool isExact = false;

  /// Whether the source has only the input, and no passes at all.
  bool isForReadingOnly() const { return !runsPipeline && !bringsPasses; }
  bool isLog() const { return bringsPasses && !isExact; }
  bool disablesPatterns() const { return entersPasses && runsPipeline; }
  PASSLENS_FIELDS(SourceTraits, kind, runsPipeline, bringsPasses, entersPasses, parsesSteps,
                  growsPlan, hasRewriteSteps, failsToParse, isExact)
};

struct Upgrade {
  QString change;
  int count = 0;
  PASSLENS_FIELDS(Upgrade, change, count)
};

/// The passes of one `// RUN:` command.
struct RunLine {
  int line = 0;
  Pipeline pipeline;
  /// Says why the command cannot be run in full, if it cannot. The pipeline is then empty.
  QString refusal;
  /// These are set if the result is piped into `FileCheck %s`: its flags, and those of mlir-opt.
  std::optional<QStringList> checkFlags;
  QStringList optFlags;
  PASSLENS_FIELDS(RunLine, line, pipeline, refusal, checkFlags, optFlags)
};

/// What a file turned out to be, and what was done to read it.
struct InputInfo {
  SourceTraits source;
  QList<Upgrade> upgrades;
  /// Whether the upgrades convert from a release after MLIR 22.
  bool isFromLaterRelease = false;
  /// Whether `LoadOptions::upgrades` would repair something in a file that does not verify.
  bool offersUpgrade = false;
  QStringList unknownDialects;
  /// Holds a title for each part or compilation, if it has several.
  QStringList parts;
  QList<RunLine> runLines;
  /// The MLIR that ran the passes, if known, and the program that it is in, if not Passlens.
  QString mlirVersion;
  QString compiler;
  /// A recording has its command line and folder, and may say what it lacks.
  QString command;
  QString commandFolder;
  QString lack;
  /// A recording names the compiler's source file. `codeLines[n]` is the line there of the op on
  /// line n of step 0, or 0.
  QString codeFile;
  QList<int> codeLines;

  /// Each note is a sentence or two, or empty if there is nothing to say.
  QString upgradeNote() const;
  QString dialectNote() const;
  /// Returns a text such as "MLIR 22.1.8 in fir-opt".
  QString nameOfMlir() const;
  PASSLENS_FIELDS(InputInfo, source, upgrades, isFromLaterRelease, offersUpgrade, unknownDialects,
                  parts, runLines, mlirVersion, compiler, command, commandFolder, lack, codeFile,
                  codeLines)
};

} // namespace passlens
