#include "core/recorder/file/ir_capture.h"

#include "core/recorder/safe_printing.h"

#include <llvm/ADT/SmallString.h>
#include <mlir/IR/AsmState.h>

namespace passlens {
namespace {

class IrCapture {
public:
  IrCapture(mlir::Operation* root, bool isPart) : state_(root, flagsFor(root, isPart), &places_) {
    llvm::raw_string_ostream stream(text_);
    stream.SetBuffered();
    root->print(stream, state_);
    stream.flush();
  }

  plrec::Ir describe(const TracedOps& ops, KnownOps& known, const RewriteLog* log) {
    plrec::Ir ir{text_, std::vector<plrec::Op>(ops.size())};
    for (auto [traced, op] : llvm::zip_equal(ops, ir.ops)) {
      op.id = static_cast<int>(traced.id);
      op.line = static_cast<int>(places_.lookup(traced.op).first);
      op.name = traced.name.getStringRef();
      op.attributes = known.numberOfAttributes(traced.op);
      op.priority = traced.priority;
      op.parents.assign(traced.parents.begin(), traced.parents.end());
      op.madeAs = log && !op.parents.empty() ? log->idOf(traced.op) : OpId::None;
      addLocation(op, traced.location);
      addValuesAndBlocks(op, traced.op);
    }
    // A use may come before its definition.
    for (auto [traced, op] : llvm::zip_equal(ops, ir.ops))
      addUses(op, traced.op);
    for (size_t index = ir.ops.size() - 1; index > 0; --index) {
      ir.ops[index].id -= ir.ops[index - 1].id;
      ir.ops[index].line -= ir.ops[index - 1].line;
    }
    return ir;
  }

private:
  static mlir::OpPrintingFlags flagsFor(mlir::Operation* root, bool isPart) {
    mlir::OpPrintingFlags flags;
    flags.assumeVerified().enableDebugInfo(false);
    if (!printsSafely(root))
      flags.printGenericOpForm();
    return isPart ? flags.useLocalScope() : flags;
  }

  template <class Print>
  plrec::Text printed(const Print& print) {
    llvm::SmallString<128> text;
    llvm::raw_svector_ostream stream(text);
    print(stream);
    return storage_.keep(text);
  }

  plrec::Value valueOf(mlir::Value value, int owner, int& index) {
    values_[value] = {owner, index++};
    plrec::Text& type = types_[value.getType()];
    if (type.empty())
      type = printed([&](llvm::raw_ostream& stream) { stream << value.getType(); });
    return {printed([&](llvm::raw_ostream& stream) { value.printAsOperand(stream, state_); }),
            type};
  }

  void addValuesAndBlocks(plrec::Op& described, mlir::Operation* op) {
    std::tie(described.depth, described.block) = blocks_.lookup(op->getBlock());
    int index = 0;
    for (const mlir::Value result : op->getResults())
      described.results.push_back(valueOf(result, described.id, index));
    for (mlir::Region& region : op->getRegions()) {
      for (mlir::Block& block : region) {
        blocks_[&block] = {described.depth + 1, described.blocks.size()};
        described.blocks.push_back({static_cast<int>(region.getRegionNumber()), {}});
        for (const mlir::Value argument : block.getArguments())
          described.blocks.back().arguments.push_back(valueOf(argument, described.id, index));
      }
    }
  }

  void addUses(plrec::Op& described, mlir::Operation* op) const {
    for (const mlir::Value operand : op->getOperands())
      if (const auto value = values_.find(operand); value != values_.end())
        described.operands.push_back({described.id - value->second.first, value->second.second});
    for (mlir::Block* successor : op->getSuccessors())
      described.successors.push_back(blocks_.lookup(successor).second);
  }

  void addLocation(plrec::Op& op, mlir::Location location) {
    const auto [first, isNew] = locations_.try_emplace(location, &op);
    if (!isNew) {
      op.places = first->second->places;
      op.names = first->second->names;
      return;
    }
    // A chain of rewrites can fuse a location of thousands of parts.
    int partsLeft = 16;
    location->walk([&](mlir::Location part) {
      if (const auto named = mlir::dyn_cast<mlir::NameLoc>(part))
        op.names.emplace_back(named.getName().getValue());
      if (const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(part))
        op.places.push_back(printed([&](llvm::raw_ostream& stream) {
          stream << '"' << place.getFilename().getValue() << "\":" << place.getLine() << ':'
                 << place.getColumn();
        }));
      return --partsLeft > 0 ? mlir::WalkResult::advance() : mlir::WalkResult::interrupt();
    });
  }

  mlir::AsmState::LocationMap places_;
  mlir::AsmState state_;
  std::string text_;
  RecordStorage storage_;
  llvm::DenseMap<mlir::Type, plrec::Text> types_;
  /// Maps a value to the id of its op and its index there.
  llvm::DenseMap<mlir::Value, std::pair<int, int>> values_;
  /// Maps a block to the depth of its ops and its index in the op around it.
  llvm::DenseMap<mlir::Block*, std::pair<int, int>> blocks_;
  llvm::DenseMap<mlir::Location, const plrec::Op*> locations_;
};

} // namespace

plrec::Blob captureIr(const TracedOps& ops, bool isPart, KnownOps& known, const RewriteLog* log,
                      RecordStorage& storage) {
  IrCapture capture(ops.front().op, isPart);
  return storage.blobOf(capture.describe(ops, known, log));
}

} // namespace passlens
