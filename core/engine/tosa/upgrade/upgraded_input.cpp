// This file decides whether to upgrade an input, and maps its messages to the user's text.

#include "core/engine/tosa/tosa.h"
#include "core/engine/tosa/upgrade/ignored_attributes.h"
#include "core/engine/tosa/upgrade/upgrade.h"

namespace passlens {
namespace {

void pointAtUsersFile(Input& input, const Upgraded& upgraded, bool isBytecode) {
  input.obstacles = upgraded.obstacles;
  for (Diagnostic& diagnostic : input.diagnostics)
    diagnostic.subject.source =
        isBytecode ? Position() : upgraded.placeOf(diagnostic.subject.source.line);
  for (auto& [op, position] : input.loaded.positions)
    position = upgraded.placeOf(position.line);
  if (!isBytecode)
    return;
  SourcePositions printedAt =
      input.loaded.module ? positionsInText(*input.loaded.module) : SourcePositions();
  for (Finding& obstacle : input.obstacles) {
    const Position number = std::exchange(obstacle.subject.source, {});
    for (const auto& [op, position] : input.loaded.positions)
      if (position == number && op->getNumOperands() > 1)
        obstacle.subject.source = std::max(obstacle.subject.source, printedAt.lookup(op));
  }
  input.loaded.positions = std::move(printedAt);
}

/// Adds the stand-in parser's errors if it got further than MLIR 22, as they are the better cause.
void addLaterErrors(Input& input, const QList<Diagnostic>& errors) {
  const auto lineOf = [](const QList<Diagnostic>& list) {
    return list.value(0).subject.source.line;
  };
  if (lineOf(errors) > lineOf(input.diagnostics))
    input.diagnostics += errors;
}

void refuse(Input& input, const QList<Diagnostic>& errors) {
  input.loaded = LoadedModule();
  input.isValid = false;
  input.diagnostics = errors;
}

/// Upgrades a file that MLIR 22 has refused, or in which it has ignored an attribute.
Result<Input> loadAsOtherRelease(Input input, const std::optional<Diagnostic>& ignored,
                                 const QString& fileName, const QByteArray& source,
                                 const LoadOptions& options) {
  Upgraded upgraded = upgrade(*input.context, fileName, source, Repairs::On);
  const bool isBytecode = isMlirBytecode(source);
  const bool isConverted = !upgraded.text.isEmpty();
  if (isBytecode && !input.loaded.module && isConverted) {
    upgraded.changes += {"older bytecode", 1};
    upgraded.hasOldForm = true;
  }
  // Repairs are automatic only for an old file. Other files get them only if the user asks.
  const bool offersUpgrade =
      isConverted && upgraded.hasRepair && !upgraded.hasOldForm && !options.upgrades;
  if (isConverted &&
      (upgraded.hasOldForm || upgraded.hasNewerForm || (options.upgrades && upgraded.hasRepair))) {
    if (offersUpgrade)
      upgraded = upgrade(*input.context, fileName, source, Repairs::Off);
    Result<Input> converted = loadAsItIs(fileName, upgraded.text, options);
    if (converted) {
      pointAtUsersFile(*converted, upgraded, isBytecode);
      converted->info.upgrades = upgraded.changes;
      converted->info.isFromLaterRelease = upgraded.hasNewerForm;
      converted->info.offersUpgrade = offersUpgrade;
    }
    return converted;
  }
  if (upgraded.knowsCause)
    refuse(input, upgraded.errors);
  else if (ignored)
    refuse(input, {*ignored});
  else if (!isConverted)
    addLaterErrors(input, upgraded.errors);
  input.info.offersUpgrade = offersUpgrade;
  return input;
}

} // namespace

Result<Input> upgradeIfNeeded(Input input, const QString& fileName, const QByteArray& source,
                              const LoadOptions& options) {
  const auto ignored = input.isValid ? findIgnoredAttribute(input.loaded, source) : std::nullopt;
  if (input.isValid && !ignored)
    return input;
  return loadAsOtherRelease(std::move(input), ignored, fileName, source, options);
}

} // namespace passlens
