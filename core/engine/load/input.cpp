#include "core/engine/load/input.h"

#include "core/engine/load/ignored_attributes.h"
#include "core/engine/load/old/upgrade.h"
#include "core/engine/qt_strings.h"
#include "core/engine/record/diagnostic_log.h"
#include "core/model/formats/other_formats.h"
#include "core/model/size_limits.h"
#include "core/model/text/page.h"

#include <mlir/IR/Verifier.h>

namespace passlens {
namespace {

/// In a context of its own: a second try in the same one would rename the file's resources.
Result<Input> loadAsItIs(const QString& fileName, const QByteArray& source,
                         const LoadOptions& options) {
  auto context = makeContextWith(options);
  if (!context)
    return context.error();
  Input input{std::move(*context)};
  DiagnosticLog log;
  input.loaded = loadModule(*input.context, fileName, source, *input.resources);
  input.diagnostics = diagnosticsIn(fileName, log);
  input.isValid = input.loaded.module && mlir::succeeded(mlir::verify(*input.loaded.module));
  if (input.isValid)
    input.diagnostics += diagnosticsIn(fileName, log);
  return input;
}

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

/// If the file gets further as an older one, what stops it there is the better cause.
void addLaterErrors(Input& input, const QList<Diagnostic>& errors) {
  const auto lineOf = [](const QList<Diagnostic>& list) {
    return list.value(0).subject.source.line;
  };
  if (lineOf(errors) > lineOf(input.diagnostics))
    input.diagnostics += errors;
}

void noteUnknownDialects(Input& input) {
  static const QRegularExpression unknown("^Dialect `(.+)' not found for custom op");
  QStringList& names = input.reading.unknownDialects;
  for (const Diagnostic& diagnostic : input.diagnostics) {
    if (const auto match = unknown.match(diagnostic.message); match.hasMatch()) {
      input.reading.kind = InputKind::Foreign;
      names += match.captured(1);
    }
  }
  // The note after that error is a list of all dialects, and a link.
  input.diagnostics.removeIf(
      [](const Diagnostic& note) { return note.message.startsWith("Available dialects"); });
  llvm::SetVector<llvm::StringRef> found;
  if (input.loaded.module)
    input.loaded.module->walk([&](mlir::Operation* op) {
      if (!op->getDialect())
        found.insert(op->getName().getDialectNamespace());
    });
  for (const llvm::StringRef name : found)
    names += toQString(name);
}

void refuse(Input& input, const QList<Diagnostic>& errors) {
  input.loaded = LoadedModule();
  input.isValid = false;
  input.diagnostics = errors;
}

/// For a file that MLIR 22 has refused, or in which it has ignored an attribute.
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
  // Only an old file may break TOSA 1.0's rules by right.
  const bool offersUpgrade =
      isConverted && upgraded.hasRepair && !upgraded.hasOldForm && !options.upgrades;
  if (isConverted &&
      (upgraded.hasOldForm || upgraded.hasNewerForm || (options.upgrades && upgraded.hasRepair))) {
    if (offersUpgrade)
      upgraded = upgrade(*input.context, fileName, source, Repairs::Off);
    Result<Input> converted = loadAsItIs(fileName, upgraded.text, options);
    if (converted) {
      pointAtUsersFile(*converted, upgraded, isBytecode);
      converted->reading.upgrades = upgraded.changes;
      converted->reading.offersUpgrade = offersUpgrade;
    }
    return converted;
  }
  if (upgraded.knowsCause)
    refuse(input, upgraded.errors);
  else if (ignored)
    refuse(input, {*ignored});
  else if (!isConverted)
    addLaterErrors(input, upgraded.errors);
  input.reading.offersUpgrade = offersUpgrade;
  return input;
}

} // namespace

Result<Input> loadInput(const QString& fileName, const QByteArray& source,
                        const LoadOptions& options) {
  if (const auto excess = isBinary(source) ? std::nullopt : excessIn(viewOf(source)))
    return Input{.context = makeContext(), .diagnostics = {*excess}};
  Result<Input> input = loadAsItIs(fileName, source, options);
  if (!input)
    return input;
  const auto ignored = input->isValid ? findIgnoredAttribute(input->loaded, source) : std::nullopt;
  Result<Input> read = input->isValid && !ignored ? std::move(input)
                                                  : loadAsOtherRelease(std::move(*input), ignored,
                                                                       fileName, source, options);
  if (read)
    noteUnknownDialects(*read);
  return read;
}

} // namespace passlens
