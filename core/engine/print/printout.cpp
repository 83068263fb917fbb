#include "core/engine/print/printout.h"

#include "core/engine/qt_strings.h"
#include "core/model/text/page.h"

namespace passlens {

namespace {

/// Finds constants in the text by their ops' lines, since the printer offers no hook for them.
QByteArray withCaptions(const QByteArray& text, std::vector<std::pair<int, Caption>> captions) {
  if (captions.empty())
    return text;
  llvm::stable_sort(captions, llvm::less_first());
  QByteArray result;
  result.reserve(text.size() + (32 * std::ssize(captions)));
  const std::string_view whole = viewOf(text);
  const std::vector<std::string_view> lines = splitLines(whole);
  size_t copied = 0;
  for (const auto& [line, caption] : captions) {
    const std::string_view home = lines[line - 1];
    const size_t lineStart = home.data() - whole.data();
    const size_t found =
        home.find(viewOf(caption.printedAs), std::max(copied, lineStart) - lineStart);
    if (found == std::string_view::npos)
      continue;
    result += QByteArrayView(whole.substr(copied, lineStart + found - copied));
    result += caption.shown;
    copied = lineStart + found + caption.printedAs.size();
  }
  return result += QByteArrayView(whole.substr(copied));
}

} // namespace

Printout printoutOf(mlir::ModuleOp module, Naming& naming, ConstantTexts& constants) {
  ByteStream text;
  module->print(text, naming.state);
  std::vector<int> lines;

  std::vector<std::pair<int, Caption>> captions;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const auto line = static_cast<int>(naming.places.lookup(op).first);
    lines.push_back(line);
    if (line > 0)
      for (Caption& caption : constants.captionsOf(op))
        captions.emplace_back(line, std::move(caption));
  });
  return {withCaptions(text.take(), std::move(captions)), std::move(lines)};
}

} // namespace passlens
