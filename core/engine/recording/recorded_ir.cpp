#include "core/engine/recording/recorded_ir.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

namespace passlens {
namespace {

constexpr int deepest = 256;

size_t indentOf(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

/// Returns the index of the first line after the op that starts on the line at `first`.
size_t endOfOp(const std::vector<std::string_view>& lines, size_t first) {
  const size_t indent = indentOf(lines[first]);
  size_t end = first + 1;
  while (end < lines.size() &&
         (lines[end].empty() || indentOf(lines[end]) > indent ||
          (indentOf(lines[end]) == indent && lines[end].find_first_of("}^)]") == indent)))
    ++end;
  return end;
}

/// Returns an op's line from its name on. A name may be printed without its dialect.
std::string_view textFromName(std::string_view line, std::string_view name) {
  const size_t equals = line.find(" = ");
  line.remove_prefix(line.substr(indentOf(line)).starts_with('%') &&
                             equals != std::string_view::npos
                         ? equals + 3
                         : indentOf(line));
  return line.empty() ? name : line;
}

std::string_view firstSymbolIn(std::string_view text) {
  for (const Token& token :
       text.find('@') < 1000 ? tokenize(text.substr(0, 2000)) : std::vector<Token>())
    if (token.kind == TokenKind::Symbol)
      return token.text.substr(1);
  return {};
}

/// Builds the exact sketch of recorded ops. What does not fit together is left out.
class SketchMaker {
public:
  explicit SketchMaker(const QByteArray& text) : lines_(splitLines(viewOf(text))) {}

  Sketch make(const std::vector<RecordedIr::Op>& ops) {
    for (const RecordedIr::Op& op : ops)
      add(op);
    for (auto [op, sketched] : llvm::zip_equal(ops, sketch_.ops)) {
      for (const plrec::Operand& operand : op.stored->operands) {
        const auto values = valuesById_.find(int64_t{op.stored->id} - operand.distance);
        if (values != valuesById_.end() && operand.index >= 0 &&
            operand.index < values->second.count)
          sketched.operands.push_back(values->second.first + operand.index);
      }
    }
    return std::move(sketch_);
  }

private:
  struct Range {
    int first = 0;
    int count = 0;
  };

  std::vector<int> addValues(const std::vector<plrec::Value>& values) {
    std::vector<int> added;
    for (const plrec::Value& value : values) {
      added.push_back(static_cast<int>(sketch_.values.size()));
      sketch_.values.push_back({value.name, value.type});
    }
    return added;
  }

  void add(const RecordedIr::Op& op) {
    const plrec::Op& stored = *op.stored;
    const std::string_view line =
        op.line > 0 && op.line <= std::ssize(lines_) ? lines_[op.line - 1] : "";
    const std::string_view text = textFromName(line, stored.name);
    const int firstValue = static_cast<int>(sketch_.values.size());
    Sketch::Op sketched{.name = stored.name,
                        .position = {line.empty() ? 0 : op.line, 1},
                        .text = text,
                        .symbol = firstSymbolIn(text),
                        .results = addValues(stored.results),
                        .hash = static_cast<size_t>(stored.attributes)};
    blocksAround_.resize(op.depth);
    const Range around = blocksAround_.empty() ? Range() : blocksAround_.back();
    sketched.block = op.block >= 0 && op.block < around.count ? around.first + op.block : -1;
    for (const int successor : stored.successors)
      if (successor >= 0 && successor < around.count)
        sketched.successors.push_back(around.first + successor);
    blocksAround_.push_back(
        {static_cast<int>(sketch_.blocks.size()), static_cast<int>(stored.blocks.size())});
    // A sketch has no empty regions.
    for (int region = -1; const plrec::Block& block : stored.blocks) {
      region += region < 0 || block.region != (&block - 1)->region ? 1 : 0;
      sketch_.blocks.push_back(
          {static_cast<int>(sketch_.ops.size()), region, addValues(block.arguments)});
    }
    valuesById_[stored.id] = {firstValue, static_cast<int>(sketch_.values.size()) - firstValue};
    sketch_.ops.push_back(std::move(sketched));
  }

  std::vector<std::string_view> lines_;
  Sketch sketch_;
  std::vector<Range> blocksAround_;
  std::unordered_map<int64_t, Range> valuesById_;
};

} // namespace

Result<RecordedIr::Piece> RecordedIr::pieceOf(const plrec::Blob& blob) {
  auto ir = unpack<plrec::Ir>(blob);
  if (!ir)
    return ir.error();
  const auto lineCount = static_cast<int>(std::ranges::count(ir->text, '\n')) + 1;
  bool isSound = !ir->ops.empty();
  plrec::Op before{.depth = -1};
  for (plrec::Op& op : ir->ops) {
    op.id = before.id = static_cast<int>(int64_t{before.id} + op.id);
    op.line = before.line = static_cast<int>(int64_t{before.line} + op.line);
    isSound &= op.depth <= before.depth + 1 && op.depth >= (before.depth < 0 ? 0 : 1) &&
               !op.name.empty() && op.line >= 0 && op.line <= lineCount;
    before.depth = std::clamp(op.depth, 0, deepest);
  }
  if (!isSound)
    return Error{
        QString("the IR in the recording is damaged, or nests deeper than %1").arg(deepest),
        Fault::Ir};
  return Piece(std::make_shared<Unpacked<plrec::Ir>>(std::move(*ir)));
}

Result<> RecordedIr::replace(std::span<const plrec::Blob> blobs) {
  std::unordered_map<int, Piece> parts;
  for (const plrec::Blob& blob : blobs) {
    const Result<Piece> piece = pieceOf(blob);
    if (!piece)
      return piece.error();
    if (ops_.empty() || (*piece)->ops[0].id == ops_[0].stored->id)
      takeWhole(*piece);
    else
      parts[(*piece)->ops[0].id] = *piece;
  }
  if (!parts.empty())
    splice(parts);
  return {};
}

Result<> RecordedIr::replaceByPlace(const plrec::Blob& blob, OpId root) {
  const Result<Piece> piece = pieceOf(blob);
  if (!piece)
    return piece.error();
  const auto first =
      std::ranges::find(ops_, root, [](const Op& op) { return OpId{op.stored->id}; });
  const auto idAt = [&](int place) {
    return place >= 0 && place < ops_.end() - first ? first[place].stored->id : place;
  };
  for (plrec::Op& op : (*piece)->ops) {
    for (plrec::Operand& operand : op.operands)
      operand.distance = idAt(op.id) - idAt(op.id - operand.distance);
    for (OpId& parent : op.parents)
      parent = OpId{idAt(static_cast<int>(parent))};
    op.id = idAt(op.id);
  }
  first == ops_.begin() ? takeWhole(*piece) : splice({{static_cast<int>(root), *piece}});
  return {};
}

void RecordedIr::takeWhole(const Piece& piece) {
  pieces_ = {piece};
  // mlir-opt ends its output with a blank line.
  text_ = QByteArrayView(piece->text).toByteArray();
  while (!text_.endsWith("\n\n"))
    text_ += '\n';
  ops_.clear();
  for (const plrec::Op& op : piece->ops)
    ops_.push_back({&op, op.line, op.depth, op.block});
}

void RecordedIr::splice(const std::unordered_map<int, Piece>& pieces) {
  const std::vector<std::string_view> lines = splitLines(viewOf(text_));
  QByteArray text;
  std::vector<Op> ops;
  size_t copied = 0;
  int shift = 0;
  const auto copyUpTo = [&](size_t end) {
    for (; copied < end; ++copied)
      text.append(QByteArrayView(lines[copied])) += '\n';
  };
  for (size_t index = 0; index < ops_.size(); ++index) {
    Op op = ops_[index];
    const auto piece = pieces.find(op.stored->id);
    if (piece == pieces.end() || std::cmp_less_equal(op.line, copied) ||
        op.line > std::ssize(lines)) {
      op.line += op.line > 0 ? shift : 0;
      ops.push_back(op);
      continue;
    }
    copyUpTo(op.line - 1);
    for (const plrec::Op& inner : piece->second->ops)
      ops.push_back({&inner, inner.line > 0 ? op.line + shift + inner.line - 1 : 0,
                     op.depth + inner.depth, inner.depth == 0 ? op.block : inner.block});
    const std::vector<std::string_view> newLines = splitLines(piece->second->text);
    for (const std::string_view line : newLines)
      text.append(static_cast<qsizetype>(indentOf(lines[copied])), ' ')
          .append(QByteArrayView(line)) += '\n';
    const size_t end = endOfOp(lines, copied);
    shift += static_cast<int>(newLines.size()) - static_cast<int>(end - copied);
    copied = end;
    while (index + 1 < ops_.size() && ops_[index + 1].depth > op.depth)
      ++index;
    pieces_.push_back(piece->second);
  }
  copyUpTo(lines.size());
  text_ = text;
  ops_ = std::move(ops);
}

Transcribed RecordedIr::transcribe(mlir::MLIRContext& context) const {
  return passlens::transcribe(context, SketchMaker(text_).make(ops_), text_, [this](size_t op) {
    return LocationParts{ops_[op].stored->places, ops_[op].stored->names};
  });
}

} // namespace passlens
