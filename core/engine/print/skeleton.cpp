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
    for (const auto& [twin, value] : origins_)
      skeleton.values[nameOf(twin, naming.state).toStdString()] = value;
    for (const auto& [standIn, block] : successors_)
      skeleton.successors[nameOf(*standIn, naming.state).toStdString()] = block;

    const std::vector<std::string_view> lines = splitLines(viewOf(skeleton.text));
    for (const Marked& piece : pieces_) {
      const int markLine = lineOf(piece.mark);
      if (markLine == 0 || !llvm::StringRef(lines[markLine - 1]).contains(markName))
        return std::nullopt;
      const int first = piece.op ? lineOf(piece.op) : markLine - (piece.hasLabel ? 1 : 0);
      if (piece.startsRun)
        skeleton.runs.push_back({first});
      skeleton.runs.back().end = markLine + 1;
      if (piece.isForm)
        skeleton.forms.push_back(
            {{first, markLine}, piece.op ? linesIn(piece.op) : std::vector<int>()});
    }
    for (const auto& [op, role] : others_)
      llvm::append_range(skeleton.otherLines,
                         role == Role::Opened ? std::vector{lineOf(op)} : linesIn(op));
    return skeleton;
  }

private:
  using Role = Repeats::Role;
  static constexpr llvm::StringLiteral markName = "passlens.mark";

  /// The printer says where an op starts, so an op of ours after a piece says where that ends.
  struct Marked {
    mlir::Operation* op;
    mlir::Operation* mark;
    bool hasLabel;
    bool startsRun;
    bool isForm;
  };

  /// The copy's last block so far, of the region of a part.
  mlir::Block& homeOf(const Repeats::Part& part) const {
    return regions_.lookup(part.block->getParent())->back();
  }

  void add(const Repeats::Part& part) {
    if (part.role == Role::Opened || part.role == Role::Single) {
      mlir::Operation* twin = part.role == Role::Opened ? emptyCopyOf(part.op) : copyOf(part.op);
      others_.emplace_back(twin, part.role);
      if (module_)
        homeOf(part).push_back(twin);
      else
        module_ = mlir::cast<mlir::ModuleOp>(twin);
      return;
    }
    if (!part.isFirstOfForm && !part.startsRun)
      return;
    mlir::Operation* twin = part.isFirstOfForm && part.op ? copyOf(part.op) : nullptr;
    if (part.role == Role::Label)
      addEmptyCopyOf(*part.block);
    if (twin)
      homeOf(part).push_back(twin);
    pieces_.push_back({twin, mlir::Operation::create(mlir::OperationState(nowhere_, markName)),
                       part.role == Role::Label, part.startsRun, part.isFirstOfForm});
    homeOf(part).push_back(pieces_.back().mark);
  }

  /// With the first block of each region, but no ops.
  mlir::Operation* emptyCopyOf(mlir::Operation* op) {
    mlir::IRMapping twins;
    mapOutside(op, op, twins);
    mlir::Operation* twin = op->cloneWithoutRegions(twins);
    nameResults(op, twin);
    for (auto [region, twinRegion] : llvm::zip(op->getRegions(), twin->getRegions())) {
      regions_[&region] = &twinRegion;
      if (!region.empty())
        addEmptyCopyOf(region.front());
    }
    return twin;
  }

  void addEmptyCopyOf(mlir::Block& block) {
    mlir::Block& twin = regions_.lookup(block.getParent())->emplaceBlock();
    for (const mlir::BlockArgument argument : block.getArguments())
      addArgument(twin, argument);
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
    for (mlir::Block* successor : user->getSuccessors())
      if (!twins.contains(successor))
        twins.map(
            successor,
            successors_.emplace_back(&standIns_->getBodyRegion().emplaceBlock(), successor).first);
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

  std::vector<int> linesIn(mlir::Operation* root) const {
    std::vector<int> lines;
    root->walk<mlir::WalkOrder::PreOrder>(
        [&](mlir::Operation* op) { lines.push_back(lineOf(op)); });
    return lines;
  }

  mlir::Location nowhere_;
  /// Its arguments and later blocks stand for what a copied op takes from outside.
  mlir::OwningOpRef<mlir::ModuleOp> standIns_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  llvm::DenseMap<mlir::Region*, mlir::Region*> regions_;
  /// Each value and successor of the copy, with the module's.
  std::vector<std::pair<mlir::Value, mlir::Value>> origins_;
  std::vector<std::pair<mlir::Block*, mlir::Block*>> successors_;
  std::vector<Marked> pieces_;
  std::vector<std::pair<mlir::Operation*, Repeats::Role>> others_;

  mlir::AsmState::LocationMap places_;
};

} // namespace

std::optional<Skeleton> skeletonOf(const Repeats& repeats, mlir::OpPrintingFlags flags,
                                   ConstantTexts& constants) {
  return SkeletonBuilder(repeats).print(flags.printNameLocAsPrefix(), constants);
}

} // namespace passlens
