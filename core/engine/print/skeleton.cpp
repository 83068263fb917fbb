#include "core/engine/print/skeleton.h"

#include "core/engine/print/printout.h"
#include "core/engine/qt_strings.h"
#include "core/model/text/page.h"

#include <mlir/IR/Builders.h>
#include <mlir/IR/IRMapping.h>

namespace passlens {

namespace {

/// Copies ops without adding a use to any of the module's values, which other threads read.
class SkeletonBuilder {
public:
  explicit SkeletonBuilder(const Repeats& repeats)
      : nowhere_(mlir::UnknownLoc::get(repeats.parts[0].op->getContext())),
        standIns_(mlir::ModuleOp::create(nowhere_)) {
    for (const Repeats::Part& part : repeats.parts)
      add(part);
  }

  std::optional<Skeleton> print(const mlir::OpPrintingFlags& flags, ConstantTexts& constants) {
    // The stand-ins are there to be named, and gone to be printed.
    module_->getBody()->push_back(*standIns_);
    Naming naming(*module_, flags);
    standIns_->getOperation()->remove();
    Skeleton skeleton{printoutOf(*module_, naming, constants).text};
    places_ = std::move(naming.places);
    for (const auto& [twin, value] : origins_) {
      llvm::SmallString<16> name;
      llvm::raw_svector_ostream stream(name);
      twin.printAsOperand(stream, naming.state);
      skeleton.values[name] = value;
    }
    for (mlir::Operation* op : forms_)
      addLines(
          op,
          skeleton.forms.emplace_back(Skeleton::Span{lineOf(op), lineOf(op->getNextNode())}).lines);
    for (const auto& [op, role] : others_) {
      if (role == Repeats::Role::Opened)
        skeleton.otherLines.push_back(lineOf(op));
      else
        addLines(op, skeleton.otherLines);
    }
    const std::vector<std::string_view> lines = splitLines(viewOf(skeleton.text));
    for (const auto& [first, mark] : runs_) {
      if (lineOf(mark) == 0 || !llvm::StringRef(lines[lineOf(mark) - 1]).contains(markName))
        return std::nullopt;
      skeleton.runs.push_back({lineOf(first), lineOf(mark) + 1});
    }
    return skeleton;
  }

private:
  static constexpr llvm::StringLiteral markName = "passlens.end_of_run";

  struct Run {
    mlir::Operation* first;
    mlir::Operation* mark;
  };

  void add(const Repeats::Part& part) {
    if (part.role != Repeats::Role::Formed) {
      mlir::Operation* twin =
          part.role == Repeats::Role::Opened ? emptyCopyOf(part.op) : copyOf(part.op);
      others_.emplace_back(twin, part.role);
      if (module_)
        blocks_.lookup(part.op->getBlock())->push_back(twin);
      else
        module_ = mlir::cast<mlir::ModuleOp>(twin);
      return;
    }
    if (part.startsRun) {
      mlir::Operation* mark = mlir::Operation::create(mlir::OperationState(nowhere_, markName));
      blocks_.lookup(part.op->getBlock())->push_back(mark);
      runs_.push_back({mark, mark});
    }
    if (part.form == std::ssize(forms_)) {
      Run& run = runs_.back();
      forms_.push_back(mlir::OpBuilder(run.mark).insert(copyOf(part.op)));
      run.first = run.first == run.mark ? forms_.back() : run.first;
    }
  }

  /// With blocks and their arguments, but no ops.
  mlir::Operation* emptyCopyOf(mlir::Operation* op) {
    mlir::IRMapping twins;
    mapOutside(op, op, twins);
    mlir::Operation* twin = op->cloneWithoutRegions(twins);
    nameResults(op, twin);
    for (auto [region, twinRegion] : llvm::zip(op->getRegions(), twin->getRegions())) {
      for (mlir::Block& block : region) {
        mlir::Block* twinBlock = blocks_[&block] = &twinRegion.emplaceBlock();
        for (const mlir::BlockArgument argument : block.getArguments())
          addArgument(*twinBlock, argument);
      }
    }
    return twin;
  }

  mlir::Operation* copyOf(mlir::Operation* op) {
    mlir::IRMapping twins;
    op->walk([&](mlir::Operation* user) { mapOutside(op, user, twins); });
    mlir::Operation* twin = op->clone(twins);
    op->walk([&](mlir::Operation* inner) { nameResults(inner, twins.lookup(inner)); });
    op->walk([&](mlir::Block* block) {
      for (const mlir::BlockArgument argument : block->getArguments()) {
        twins.lookup(mlir::Value(argument)).setLoc(freshName());
        origins_.emplace_back(twins.lookup(mlir::Value(argument)), argument);
      }
    });
    return twin;
  }

  /// What `user` takes from outside `root`.
  void mapOutside(mlir::Operation* root, mlir::Operation* user, mlir::IRMapping& twins) {
    for (mlir::Value operand : user->getOperands())
      if (!twins.contains(operand) && !root->isAncestor(operand.getParentBlock()->getParentOp()))
        twins.map(operand, addArgument(*standIns_->getBody(), operand));
    if (user == root)
      for (mlir::Block* successor : user->getSuccessors())
        twins.map(successor, blocks_.lookup(successor));
  }

  mlir::Value addArgument(mlir::Block& block, mlir::Value original) {
    return origins_.emplace_back(block.addArgument(original.getType(), freshName()), original)
        .first;
  }

  void nameResults(mlir::Operation* op, mlir::Operation* twin) {
    twin->setLoc(freshName());
    for (const auto [result, twinResult] : llvm::zip(op->getResults(), twin->getResults()))
      origins_.emplace_back(twinResult, result);
  }

  /// MLIR uses a name again in the next region, and the text must tell the two apart.
  mlir::Location freshName() {
    return mlir::NameLoc::get(
        mlir::StringAttr::get(nowhere_.getContext(), "v" + llvm::Twine(origins_.size())));
  }

  int lineOf(mlir::Operation* op) const { return static_cast<int>(places_.lookup(op).first); }

  void addLines(mlir::Operation* root, std::vector<int>& lines) const {
    root->walk<mlir::WalkOrder::PreOrder>(
        [&](mlir::Operation* op) { lines.push_back(lineOf(op)); });
  }

  mlir::Location nowhere_;
  /// The arguments of its block stand for the values that a copy takes from outside.
  mlir::OwningOpRef<mlir::ModuleOp> standIns_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  llvm::DenseMap<mlir::Block*, mlir::Block*> blocks_;
  /// Each value of the copy, with the module's.
  std::vector<std::pair<mlir::Value, mlir::Value>> origins_;
  std::vector<mlir::Operation*> forms_;
  std::vector<std::pair<mlir::Operation*, Repeats::Role>> others_;
  std::vector<Run> runs_;
  mlir::AsmState::LocationMap places_;
};

} // namespace

std::optional<Skeleton> skeletonOf(const Repeats& repeats, mlir::OpPrintingFlags flags,
                                   ConstantTexts& constants) {
  return SkeletonBuilder(repeats).print(flags.printNameLocAsPrefix(), constants);
}

} // namespace passlens
