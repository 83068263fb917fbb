#pragma once

#include "core/model/result.h"

#include <QStringList>

namespace passlens {

inline constexpr const char* approximateName = "approximate-math";

/// One use of a pass.
struct PassSpec {
  QString name;
  /// What stands between the braces.
  QString options;
  /// The ops that it is nested under, below the module: {"func.func"}.
  QStringList nesting;
  /// Empty outside the presets.
  QString stage;

  /// Whether this is a preset's validation, which reports findings and stops nothing.
  bool reportsFindings() const { return stage == "validation" && name == "tosa-validate"; }
  PASSLENS_FIELDS(PassSpec, name, options, nesting, stage)
};

/// A preset, whose passes the engine chooses to suit the module, or a list of passes.
struct Pipeline {
  QString preset;
  QList<PassSpec> passes;
  /// Whether a pass that cannot run where it stands is nested, rather than refused.
  bool nestAsNeeded = true;
  /// The functions that a preset's approximate-math leaves alone.
  QStringList exact;

  QStringList exactFunctions() const;
  /// For a preset, or for each approximate-math in a list.
  void setExactFunctions(const QStringList& functions);
  /// The passes in it that can start a program or write a file. A file that names one of these
  /// needs the user's consent.
  QStringList outreach() const;

  PASSLENS_FIELDS(Pipeline, preset, passes, nestAsNeeded, exact)
};

QStringList presetNames();

/// Reads a preset's name, a pipeline as `mlir-opt --pass-pipeline` takes it, or a bare list.
Result<Pipeline> parsePipeline(const QString& text);

/// "func.func(cse{options})".
QString textOf(const PassSpec& pass);
/// As `parsePipeline` reads it. A preset's validation is left out of a list.
QString textOf(const Pipeline& pipeline);

/// The value of one option in a pass's `options`: "true" for a bare switch, empty if it is not set.
QString optionValue(const QString& options, const QString& name);
/// An empty value unsets the option.
QString withOption(const QString& options, const QString& name, const QString& value);

} // namespace passlens
