#pragma once

#include "core/model/common/result.h"

#include <QStringList>

#include <optional>

namespace passlens {

/// What a TOSA model is checked against, in MLIR's spelling.
struct Target {
  QString version;
  QString level;
  QStringList profiles;
  QStringList extensions;
  PASSLENS_FIELDS(Target, version, level, profiles, extensions)
};

/// The parts of a target that the user chose. The rest comes from the file, or the default.
struct TargetChoice {
  std::optional<QString> level;
  std::optional<QStringList> profiles;
  std::optional<QStringList> extensions;
  PASSLENS_FIELDS(TargetChoice, level, profiles, extensions)
};

QStringList allLevels();
QStringList allProfiles();
QStringList allExtensions();
/// Whether an extension exists only in the draft of TOSA 1.1.
bool isDraftExtension(const QString& extension);

Target defaultTarget();
/// Returns `base` with the user's choices applied. A chosen draft extension raises the version.
Target applyChoice(Target base, const TargetChoice& choice);
/// Returns a choice that adds these profiles and extensions to those of `target`.
TargetChoice withAdditions(TargetChoice choice, const Target& target, const QStringList& additions);
/// Returns text such as "the pro_fp profile and the fft extension".
QString wordsFor(const QStringList& profilesAndExtensions);
Result<> checkNames(const TargetChoice& choice);

/// Returns text such as "TOSA 1.0, level 8K, pro_int and pro_fp, 10 extensions".
QString descriptionOf(const Target& target);

} // namespace passlens
