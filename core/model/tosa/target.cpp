#include "core/model/tosa/target.h"

#include "core/model/common/words.h"

#include <algorithm>

namespace passlens {
namespace {

QStringList draftExtensions() {
  return {"mxfp", "int64", "shape"};
}

QStringList defaultExtensions() {
  return {"int16", "int4",     "bf16",        "fp8e4m3",     "fp8e5m2",
          "fft",   "variable", "controlflow", "doubleround", "inexactround"};
}

Result<> checkAmong(const QStringList& names, const QStringList& known, const QString& what) {
  for (const QString& name : names)
    if (!known.contains(name))
      return Error{
          QString("'%1' is not a TOSA %2; choose from %3").arg(name, what, known.join(", "))};
  return {};
}

} // namespace

QStringList allLevels() {
  return {"8k", "none"};
}

QStringList allProfiles() {
  return {"pro_int", "pro_fp"};
}

QStringList allExtensions() {
  return defaultExtensions() + QStringList{"dynamic"} + draftExtensions();
}

bool isDraftExtension(const QString& extension) {
  return draftExtensions().contains(extension);
}

Target defaultTarget() {
  return {"1.0", "8k", allProfiles(), defaultExtensions()};
}

Target applyChoice(Target base, const TargetChoice& choice) {
  base.level = choice.level.value_or(base.level);
  base.profiles = choice.profiles.value_or(base.profiles);
  base.extensions = choice.extensions.value_or(base.extensions);
  if (choice.extensions && std::ranges::any_of(*choice.extensions, isDraftExtension))
    base.version = "1.1.draft";
  return base;
}

TargetChoice withAdditions(TargetChoice choice, const Target& target,
                           const QStringList& additions) {
  for (const QString& name : additions) {
    const bool isProfile = allProfiles().contains(name);
    auto& chosen = isProfile ? choice.profiles : choice.extensions;
    chosen = chosen.value_or(isProfile ? target.profiles : target.extensions) << name;
  }
  return choice;
}

QString wordsFor(const QStringList& profilesAndExtensions) {
  QStringList words;
  for (const QString& name : profilesAndExtensions)
    words += "the " + name + (allProfiles().contains(name) ? " profile" : " extension");
  return words.join(" and ");
}

Result<> checkNames(const TargetChoice& choice) {
  const Target target = applyChoice(defaultTarget(), choice);
  if (auto level = checkAmong({target.level}, allLevels(), "level"); !level)
    return level;
  if (auto profiles = checkAmong(target.profiles, allProfiles(), "profile"); !profiles)
    return profiles;
  return checkAmong(target.extensions, allExtensions(), "extension");
}

QString descriptionOf(const Target& target) {
  const QString profiles = target.profiles.isEmpty() ? "no profile" : target.profiles.join(" and ");
  return QString("TOSA %1, level %2, %3, %4")
      .arg(target.version, target.level == "8k" ? "8K" : target.level, profiles,
           counted(target.extensions.size(), "extension"));
}

} // namespace passlens
