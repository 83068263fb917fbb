#include "core/model/formats/text_ir.h"

#include "core/model/formats/symbol_outline.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

bool isElided(std::string_view text) {
  return text.find("<__elided__>") != std::string_view::npos;
}

/// Hashes where an op is and what it uses. Indices count in the order of the text, unlike names.
size_t structureOf(const Sketch::Op& op) {
  size_t hash = qHashMulti(0, op.block, op.results.size());
  hash = qHashRange(op.operands.begin(), op.operands.end(), hash);
  return qHashRange(op.successors.begin(), op.successors.end(), hash);
}

size_t hashOfBlocks(const Sketch& sketch) {
  size_t hash = 0;
  for (const Sketch::Block& block : sketch.blocks) {
    hash = qHashMulti(hash, block.owner, block.region);
    // Qt's hash of bytes differs from process to process.
    for (const int argument : block.arguments)
      hash = qHashMulti(hash, std::hash<std::string_view>()(sketch.values[argument].type));
  }
  return hash;
}

} // namespace

TextIr::TextIr(const QByteArray& printed, SharedAliases aliases)
    : plain(printed, std::move(aliases)), sketch(sketchOf(viewOf(plain.text()))) {}

quint64 TextIr::fingerprint() const {
  size_t hash = hashOfBlocks(sketch);
  for (const Sketch::Op& op : sketch.ops)
    hash = qHashMulti(hash, op.hash, structureOf(op));
  return hash;
}

bool TextIr::hasElidedConstants() const {
  return plain.text().contains("<__elided__>");
}

bool TextIr::isSameAs(const TextIr& other) const {
  const auto isSameOp = [](const Sketch::Op& one, const Sketch::Op& another) {
    // The text after the last colon has the constant's type, unless the constant follows it.
    const auto typeOf = [](const Sketch::Op& op) {
      const std::string_view rest = op.text.substr(op.text.rfind(" : ") + 1);
      return rest.substr(0, rest.find(" = "));
    };
    return structureOf(one) == structureOf(another) &&
           (one.hash == another.hash ||
            (isElided(one.text) != isElided(another.text) && one.name == another.name &&
             one.symbol == another.symbol && typeOf(one) == typeOf(another)));
  };
  return hashOfBlocks(sketch) == hashOfBlocks(other.sketch) &&
         std::ranges::equal(sketch.ops, other.sketch.ops, isSameOp);
}

QByteArray TextIr::textOfScope(const QString& scope) const {
  const auto op = scope.isEmpty() ? std::nullopt : findScope(viewOf(plain.text()), "::" + scope);
  return op ? QByteArrayView(op->text).toByteArray() : plain.text();
}

} // namespace passlens
