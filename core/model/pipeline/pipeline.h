#pragma once

#include "core/model/common/result.h"

#include <QStringList>

#include <optional>

namespace passlens {

inline constexpr const char* approximateName = "approximate-math";

/// One use of a pass.
struct PassSpec {
  QString name;
  /// The text between the pass's braces.
  QString options;
  /// The ops below the module that the pass is nested under, for example {"func.func"}.
  QStringList nesting;
  /// The stage is empty for a pass that is not from a preset.
  QString stage;
  /// In a log, a pass runs on one op, such as "@a::@kernel". It is empty for the whole module.
  QString scope;
  /// The step whose pass ran this one, where a log shows that.
  std::optional<int> parent;

  /// Whether this is a preset's validation, which reports findings and stops nothing.
  bool reportsFindings() const { return stage == "validation" && name == "tosa-validate"; }
  PASSLENS_FIELDS(PassSpec, name, options, nesting, stage, scope, parent)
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
  /// Sets them for a preset, or for each approximate-math in a list of passes.
  void setExactFunctions(const QStringList& functions);
  /// Returns the passes that can start a program or write a file. A file that names one of these
  /// needs the user's consent.
  QStringList unsafePasses() const;

  PASSLENS_FIELDS(Pipeline, preset, passes, nestAsNeeded, exact)
};

QStringList presetNames();

/// Reads a preset's name, a pipeline as `mlir-opt --pass-pipeline` takes it, or a bare list.
Result<Pipeline> parsePipeline(const QString& text);

/// Formats a pass as "func.func(cse{options})".
QString textOf(const PassSpec& pass);
/// Formats a pipeline for `parsePipeline`. A preset's validation is left out of a list.
QString textOf(const Pipeline& pipeline);

/// Returns the value of one pass option: "true" for a bare switch, or empty if it is not set.
QString optionValue(const QString& options, const QString& name);
/// Returns `options` with one option set. An empty value unsets it.
QString withOption(const QString& options, const QString& name, const QString& value);

} // namespace passlens
