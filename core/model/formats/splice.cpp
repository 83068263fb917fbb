#include "core/model/formats/splice.h"

#include "core/model/formats/sketch.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QSet>

namespace passlens {
namespace {

/// Hashes what tells ops of one name apart: the symbols declared inside, or else all nested ops.
QSet<size_t> featuresOf(const Sketch& sketch, size_t index) {
  QSet<size_t> symbols;
  QSet<size_t> ops;
  for (const Sketch::Op& op : std::span(sketch.ops).subspan(index + 1)) {
    if (op.position.line > sketch.ops[index].lastLine)
      break;
    ops += op.hash;
    if (op.results.empty() && op.lastLine > op.position.line && !op.symbol.empty())
      symbols += std::hash<std::string_view>()(op.symbol);
  }
  return symbols.isEmpty() ? ops : symbols;
}

/// A module's first symbol may be one in its attributes, and a conversion renames a function's op.
bool mayBeSame(const Sketch::Op& op, const Sketch::Op& dumped) {
  const std::string name = fullOpName(op.name);
  const bool isDeclaration = op.results.empty() && declaresSymbol(name);
  return name == fullOpName(dumped.name)
             ? op.symbol == dumped.symbol || name == "builtin.module"
             : isDeclaration && name.ends_with("func") && dumped.name.ends_with("func") &&
                   op.symbol == dumped.symbol;
}

/// Finds the op of `whole` that is most like the dumped one. A tie goes to the outermost.
const Sketch::Op* placeOf(const Sketch& dumped, const Sketch& whole) {
  const QSet<size_t> wanted = featuresOf(dumped, 0);
  const Sketch::Op* best = nullptr;
  double bestLikeness = -1;
  for (size_t index = 0; index < whole.ops.size(); ++index) {
    if (!mayBeSame(whole.ops[index], dumped.ops[0]))
      continue;
    const QSet<size_t> features = featuresOf(whole, index);
    const double likeness = static_cast<double>((features & wanted).size()) /
                            static_cast<double>((features | wanted).size() + 1);
    if (likeness > bestLikeness)
      std::tie(best, bestLikeness) = std::pair(&whole.ops[index], likeness);
  }
  return best;
}

/// Puts the module's aliases into a partial dump, which has none, so that uses do not seem changed.
QByteArray withAliases(QByteArray text, std::span<const std::string_view> linesOfWhole) {
  for (const std::string_view line : linesOfWhole) {
    const size_t equals = line.find(" = ");
    if ((line.starts_with('#') || line.starts_with('!')) && equals != std::string_view::npos &&
        line.ends_with('>'))
      text.replace(QByteArrayView(line.substr(equals + 3)), QByteArrayView(line.substr(0, equals)));
  }
  return text;
}

} // namespace

Spliced splice(const QByteArray& whole, const Dump& dump) {
  const QByteArray own = QByteArrayView(dump.ir).toByteArray().replace("\r\n", "\n") + '\n' +
                         QByteArray("}\n").repeated(dump.openBraces);
  const int lineCount = static_cast<int>(own.count('\n'));
  // A dump is the whole IR if it starts with aliases, or with a module when modules do not nest.
  const bool isOutermost = own.startsWith('#') || own.startsWith('!') ||
                           (own.startsWith("module") && !whole.contains(" module "));
  if (isOutermost)
    return {own, 1, lineCount, 0, true};
  const Sketch dumped = sketchOf(viewOf(own));
  const Sketch before = sketchOf(viewOf(whole));
  const Sketch::Op* place = dumped.ops.empty() ? nullptr : placeOf(dumped, before);
  // Only a top-level op has aliases above it, and only a module can replace all the IR so far.
  if (dumped.ops.empty() || dumped.ops[0].position.line > 1 ||
      (fullOpName(dumped.ops[0].name) == "builtin.module" && (!place || place->block < 0)))
    return {own, 1, lineCount, 0, true};
  if (!place)
    return {whole + own, static_cast<int>(whole.count('\n')) + 1, lineCount};

  const std::vector<std::string_view> lines = splitLines(viewOf(whole));
  const std::string_view first = lines[place->position.line - 1];
  Spliced spliced{whole.left(first.data() - whole.constData()), place->position.line, lineCount,
                  static_cast<int>(first.find_first_not_of(" \t"))};
  const QByteArray aliased = withAliases(own, lines);
  for (const std::string_view line : splitLines(viewOf(aliased)))
    spliced.text.append(line.empty() ? 0 : spliced.indent, ' ').append(QByteArrayView(line)) +=
        '\n';
  if (place->lastLine < std::ssize(lines))
    spliced.text += whole.mid(lines[place->lastLine].data() - whole.constData());
  return spliced;
}

} // namespace passlens
