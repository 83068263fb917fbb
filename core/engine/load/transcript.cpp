#include "core/engine/load/transcript.h"

#include "core/model/formats/symbol_outline.h"
#include "core/model/text/tokens.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/snapshots/step_changes.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/Builders.h>

namespace passlens {
namespace {

class Transcriber {
public:
  Transcriber(mlir::MLIRContext& context, const Sketch& sketch,
              std::function<LocationParts(size_t)> partsOf)
      : sketch_(sketch), partsOf_(std::move(partsOf)), builder_(&context),
        values_(sketch_.values.size()), blocks_(sketch_.blocks.size()),
        blocksOf_(sketch_.ops.size()) {
    for (size_t block = 0; block < sketch_.blocks.size(); ++block)
      blocksOf_[sketch_.blocks[block].owner].push_back(block);
  }

  Transcribed build(const QByteArray& text) {
    made_.transcript = std::make_shared<Transcript>();
    made_.transcript->text = text;
    made_.module = mlir::ModuleOp::create(builder_.getUnknownLoc());
    // Successors are fixed when an op is made, so all blocks come first.
    for (size_t block = 0; block < blocks_.size(); ++block)
      makeBlock(block);
    for (size_t op = 0; op < sketch_.ops.size(); ++op)
      makeOp(op);
    for (const auto [op, sketched] : llvm::zip(made_.ops, sketch_.ops))
      op->setOperands(
          llvm::map_to_vector(sketched.operands, [&](int value) { return values_[value]; }));
    mlir::Block& top = *made_.module->getBody();
    if (auto only =
            llvm::hasSingleElement(top) ? mlir::dyn_cast<mlir::ModuleOp>(top.front()) : nullptr) {
      only->remove();
      made_.module = only;
    }
    return std::move(made_);
  }

private:
  mlir::Type typeOf(int value) {
    const llvm::StringRef text = sketch_.values[value].type;
    const auto [entry, isNew] = types_.try_emplace(text);
    if (isNew && !text.empty())
      entry->second = mlir::parseType(text, builder_.getContext());
    return entry->second ? entry->second : builder_.getNoneType();
  }

  void name(int value, mlir::Value made) {
    values_[value] = made;
    made_.transcript->names[made] = QString::fromUtf8(QByteArrayView(sketch_.values[value].name));
  }

  void makeBlock(size_t index) {
    blocks_[index] = new mlir::Block;
    for (const int argument : sketch_.blocks[index].arguments)
      name(argument, blocks_[index]->addArgument(typeOf(argument), builder_.getUnknownLoc()));
  }

  void describe(const Sketch::Op& op, mlir::OperationState& state) {
    const bool declares = declaresSymbol(op.name) || (op.results.empty() && !state.regions.empty());
    if (!op.symbol.empty() &&
        (fullOpName(op.name) != "builtin.module" || !outlinedOpOf(op.text).symbol.empty()))
      state.addAttribute(declares ? "sym_name" : "callee",
                         declares ? mlir::Attribute(builder_.getStringAttr(op.symbol))
                                  : mlir::FlatSymbolRefAttr::get(builder_.getContext(), op.symbol));
    const std::vector<Token> tokens = tokenize(op.text.substr(0, 100));
    if (tokens.size() > 1 && op.operands.empty() && tokens[1].kind == TokenKind::Number)
      state.addAttribute("value", builder_.getStringAttr(tokens[1].text));
    state.addAttribute(transcriptHash, builder_.getI64IntegerAttr(static_cast<int64_t>(op.hash)));
  }

  mlir::Location locationOf(size_t op) {
    llvm::SmallVector<mlir::Location> parts;
    const LocationParts printedParts = partsOf_(op);
    for (const llvm::StringRef name : printedParts.names)
      parts.push_back(mlir::NameLoc::get(builder_.getStringAttr(name)));
    for (const llvm::StringRef place : printedParts.places) {
      const auto [file, numbers] = place.drop_front().rsplit("\":");
      unsigned line = 0;
      unsigned column = 0;
      numbers.split(':').first.getAsInteger(10, line);
      numbers.split(':').second.getAsInteger(10, column);
      parts.push_back(mlir::FileLineColLoc::get(builder_.getContext(), file, line, column));
    }
    return builder_.getFusedLoc(parts);
  }

  void makeOp(size_t index) {
    const Sketch::Op& op = sketch_.ops[index];
    mlir::OperationState state(locationOf(index), fullOpName(op.name));
    for (const int result : op.results)
      state.addTypes(typeOf(result));
    for (const int successor : op.successors)
      state.addSuccessors(blocks_[successor]);
    for (const size_t block : blocksOf_[index]) {
      if (std::ssize(state.regions) == sketch_.blocks[block].region)
        state.addRegion();
      state.regions.back()->push_back(blocks_[block]);
    }
    if (state.regions.empty() && state.name.getStringRef() == "builtin.module")
      state.addRegion()->emplaceBlock();
    describe(op, state);
    builder_.setInsertionPointToEnd(op.block < 0 ? made_.module->getBody() : blocks_[op.block]);
    mlir::Operation* made = made_.ops.emplace_back(builder_.create(state));
    made_.transcript->lines[made] = op.position.line;
    for (const auto [value, result] : llvm::zip(op.results, made->getResults()))
      name(value, result);
  }

  const Sketch& sketch_;
  std::function<LocationParts(size_t)> partsOf_;
  mlir::OpBuilder builder_;
  /// Swallows the errors of types that do not parse. Those types are left out.
  DiagnosticLog unheard_;
  Transcribed made_;
  std::vector<mlir::Value> values_;
  std::vector<mlir::Block*> blocks_;
  std::vector<std::vector<size_t>> blocksOf_;
  llvm::DenseMap<llvm::StringRef, mlir::Type> types_;
};

} // namespace

std::unique_ptr<mlir::MLIRContext> makeTranscriptContext() {
  auto context = std::make_unique<mlir::MLIRContext>();
  context->allowUnregisteredDialects();
  DiagnosticLog::attachTo(*context);
  return context;
}

Transcribed transcribe(mlir::MLIRContext& context, const TextIr& ir) {
  return transcribe(context, ir.sketch, ir.plain.printed(),
                    [&](size_t op) { return ir.locationOf(op); });
}

Transcribed transcribe(mlir::MLIRContext& context, const Sketch& sketch, const QByteArray& text,
                       const std::function<LocationParts(size_t)>& locationOf) {
  return Transcriber(context, sketch, locationOf).build(text);
}

} // namespace passlens
