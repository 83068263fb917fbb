#include "core/engine/load/input.h"

#include "core/engine/ir/diagnostics.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/common/size_limits.h"
#include "core/model/formats/other_formats.h"
#include "core/model/text/page.h"

#include <mlir/IR/Verifier.h>

namespace passlens {
namespace {

void noteUnknownDialects(Input& input) {
  static const QRegularExpression unknown("^Dialect `(.+)' not found for custom op");
  QStringList& names = input.info.unknownDialects;
  for (const Diagnostic& diagnostic : input.diagnostics) {
    if (const auto match = unknown.match(diagnostic.message); match.hasMatch()) {
      input.isForeign = true;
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

} // namespace

// Each load gets a new context, since a second load in one context would rename the resources.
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

Result<Input> loadInput(const QString& fileName, const QByteArray& source,
                        const LoadOptions& options) {
  if (const auto excess = isBinary(source) ? std::nullopt : excessIn(viewOf(source)))
    return Input{.context = makeContext(), .diagnostics = {*excess}};
  Result<Input> input = loadAsItIs(fileName, source, options);
  if (!input)
    return input;
  Result<Input> upgraded = upgradeIfNeeded(std::move(*input), fileName, source, options);
  if (upgraded)
    noteUnknownDialects(*upgraded);
  return upgraded;
}

} // namespace passlens
