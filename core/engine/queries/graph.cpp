#include "core/engine/queries/graph.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/load/transcript.h"
#include "core/engine/queries/locations.h"
#include "core/engine/queries/node_labels.h"
#include "core/engine/queries/ordering.h"
#include "core/model/ir/op_docs.h"
#include "core/model/text/tokens.h"

namespace passlens {
namespace {

Body bodyOf(mlir::Operation* op) {
  const llvm::StringRef name = op->getName().getStringRef();
  if (op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() ||
      (!op->isRegistered() && (declaresSymbol(name) || op->hasAttr("sym_name"))))
    return Body::Main;
  if (llvm::is_contained(
          {"linalg.generic", "linalg.reduce", "linalg.map", "tensor.pad", "tensor.generate"}, name))
    return Body::Formula;
  return name.starts_with("linalg.") ? Body::Implied : Body::Nested;
}

QString regionNameOf(mlir::Region& region) {
  const llvm::StringRef name = region.getParentOp()->getName().getStringRef();
  const unsigned index = region.getRegionNumber();
  if (name.ends_with("if"))
    return index == 0 ? "then" : "else";
  if (name.contains("while"))
    return index == 0 ? "condition" : "body";
  return QString("region %1").arg(index);
}

class GraphBuilder {
public:
  GraphBuilder(StepIndex step, const StepStore& steps, const std::function<bool()>& isCancelled)
      : step_(step), snapshot_(*steps.snapshotOf(step)), lineage_(steps.lineage()),
        changes_(steps.changesOf(step)), names_(snapshot_.module(), snapshot_.printingFlags()),
        isCancelled_(isCancelled) {}

  std::optional<Graph> build() {
    addOp(snapshot_.module(), -1);
    // A use may come before its definition, so edges wait until every node is there.
    snapshot_.module()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      if (!goesOn())
        return mlir::WalkResult::interrupt();
      addEdgesOf(op);
      return mlir::WalkResult::advance();
    });
    addRemovedOps();
    return wasCancelled_ ? std::nullopt : std::optional(std::move(graph_));
  }

private:
  bool goesOn() {
    constexpr int opsBetweenQuestions = 1024;
    wasCancelled_ = wasCancelled_ || (visits_++ % opsBetweenQuestions == 0 && isCancelled_());
    return !wasCancelled_;
  }

  int add(GraphNode node) {
    graph_.nodes += std::move(node);
    return static_cast<int>(graph_.nodes.size()) - 1;
  }

  const QString& textOf(mlir::Type type) {
    const auto [entry, isNew] = typeTexts_.try_emplace(type);
    if (isNew)
      entry->second = shortTextOf(type);
    return entry->second;
  }

  OpId originOf(mlir::Operation* op) {
    const OpId id = Lineage::idOf(op);
    const OpId root = toQList(lineage_.ancestorsOf(id)).value(0, id);
    const OpLifetime life = lineage_.lifetimeOf(root);
    if (life.bornIn.value > 0)
      return OpId::None;
    if (knownOrigins_.insert(root).second)
      graph_.origins += {root, opNameOf(life.name),
                         layersIn(op->getLoc()).value(0, QString("line %1").arg(life.source.line))};
    return root;
  }

  void addOp(mlir::Operation* op, int parent) {
    if (!goesOn())
      return;
    const OpId id = Lineage::idOf(op);
    GraphNode node{isConstant(op) ? NodeKind::Constant : NodeKind::Op, id, parent, opNameOf(op),
                   detailOf(op)};
    if (op->getNumResults() > 0)
      node.value = nameIn(snapshot_, op->getResult(0), names_).section('#', 0, 0);
    if (llvm::none_of(op->getResultTypes(), llvm::IsaPred<mlir::NoneType>))
      for (const mlir::Type type : op->getResultTypes())
        node.type += (node.type.isEmpty() ? "" : ", ") + textOf(type);
    node.origin = originOf(op);
    node.change = step_.value > 0 && lineage_.lifetimeOf(id).bornIn == step_ ? Change::Added
                  : changes_.changed.contains(id)                            ? Change::Changed
                                                                             : Change::Kept;
    node.body = bodyOf(op);
    node.isScratch = node.name == "tensor.empty" || node.name == "linalg.fill";
    if (node.kind == NodeKind::Op)
      describe(node, op);
    const int index = nodeOf_[op] = add(std::move(node));

    for (mlir::Region& region : op->getRegions())
      for (int number = 0; mlir::Block& block : region)
        if (!wasCancelled_)
          addBlock(block, op->getNumRegions() == 1 && region.hasOneBlock()
                              ? index
                              : addBlockNode(block, number++, index));
  }

  void describe(GraphNode& node, mlir::Operation* op) {
    if (node.detail.isEmpty()) {
      node.detail = layersIn(op->getLoc()).value(0);
      node.isNamed = !node.detail.isEmpty();
    }
    const auto [kind, isNew] = kinds_.try_emplace(node.name);
    if (isNew)
      kind->second = kindOfOp(node.name);
    node.work = snapshot_.isValid && op->isRegistered() && node.name == "linalg.generic"
                    ? kindOfGeneric(op)
                    : kind->second;
    if (node.work != OpKind::Other && !node.name.startsWith("arith."))
      node.facts = tellingAttributesOf(op);
  }

  /// An op's replacement is the one that it was merged into, or else the foremost of its children.
  void addRemovedOps() {
    for (int number = 0; step_.value > 0 && number < lineage_.count(); ++number) {
      const OpId id{number};
      const OpLifetime life = lineage_.lifetimeOf(id);
      if (life.goneIn != step_ || life.name.stripDialect().starts_with("const"))
        continue;
      const auto merged = changes_.mergedInto.find(id);
      OpId replacement = merged == changes_.mergedInto.end() ? OpId::None : merged->second;
      int priority = INT_MIN;
      for (const OpId child : lineage_.childrenOf(id))
        if (const OpLifetime made = lineage_.lifetimeOf(child);
            made.bornIn == step_ && made.priority > priority)
          std::tie(replacement, priority) = std::pair(child, made.priority);
      graph_.removed += {opNameOf(life.name), replacement};
    }
  }

  int addBlockNode(mlir::Block& block, int number, int parent) {
    mlir::Region& region = *block.getParent();
    GraphNode node{.kind = NodeKind::Block,
                   .parent = parent,
                   .name =
                       region.hasOneBlock() ? regionNameOf(region) : QString("^bb%1").arg(number)};
    if (!block.empty()) {
      node.op = Lineage::idOf(&block.back());
      node.origin = region.hasOneBlock() ? OpId::None : originOf(&block.back());
    }
    return nodeOf_[&block] = add(std::move(node));
  }

  void addBlock(mlir::Block& block, int parent) {
    for (const mlir::BlockArgument argument : block.getArguments()) {
      if (argument.use_empty() &&
          (!block.isEntryBlock() || bodyOf(block.getParentOp()) != Body::Main))
        continue;
      const QString name = nameIn(snapshot_, argument, names_);
      nodeOf_[argument.getAsOpaquePointer()] =
          add({NodeKind::Argument, OpId::None, parent, name, {}, name, textOf(argument.getType())});
    }
    for (mlir::Operation& op : block)
      addOp(&op, parent);
  }

  bool addEdge(const void* from, const void* to, EdgeKind kind, const QString& label = {}) {
    const bool hasEnds = nodeOf_.contains(from) && nodeOf_.contains(to);
    if (hasEnds)
      graph_.edges += {nodeOf_[from], nodeOf_[to], kind, label};
    return hasEnds;
  }

  static const void* sourceOf(mlir::Value value) {
    return value && value.getDefiningOp() ? value.getDefiningOp() : value.getAsOpaquePointer();
  }

  void addEdgesOf(mlir::Operation* op) {
    const OpDoc* doc = docOf(op->getName().getStringRef());
    for (const auto [number, operand] : llvm::enumerate(op->getOperands())) {
      const auto result = mlir::dyn_cast_if_present<mlir::OpResult>(operand);
      if (!addEdge(sourceOf(operand), op, EdgeKind::Value) || !result)
        continue;
      GraphEdge& edge = graph_.edges.last();
      if (result.getOwner()->getNumResults() > 1) {
        edge.result = QString("#%1").arg(result.getResultNumber());
        edge.type = textOf(result.getType());
      }
      if (doc && graph_.nodes[edge.from].kind == NodeKind::Constant)
        edge.operand = doc->operandNames(op->getNumOperands()).value(static_cast<int>(number));
    }
    const bool isTwoWay = op->getName().getStringRef().ends_with("cond_br");
    for (const auto [index, successor] : llvm::enumerate(op->getSuccessors())) {
      addEdge(op->getBlock(), successor, EdgeKind::Branch,
              isTwoWay ? (index == 0 ? "true" : "false") : "");
      for (const mlir::BlockArgument argument : successor->getArguments())
        addEdge(op, argument.getAsOpaquePointer(), EdgeKind::Passed);
    }
    for (mlir::Region& region : op->getRegions())
      for (mlir::Block& block : region)
        addEdgesOf(block, op);
  }

  void addEdgesOf(mlir::Block& block, mlir::Operation* owner) {
    // Operands are paired with block arguments if there are as many of each. Otherwise the mapping
    // depends on the op, so every operand is linked to every argument.
    const bool pairsUp = owner->getNumOperands() == block.getNumArguments();
    for (const mlir::BlockArgument argument :
         block.isEntryBlock() ? block.getArguments() : mlir::Block::BlockArgListType())
      for (const mlir::Value operand :
           pairsUp ? owner->getOperands().slice(argument.getArgNumber(), 1) : owner->getOperands())
        addEdge(sourceOf(operand), argument.getAsOpaquePointer(), EdgeKind::Passed);
    if (!snapshot_.isValid || block.empty())
      return;
    for (const auto& [earlier, later] : orderingIn(block))
      addEdge(earlier, later, EdgeKind::Order);
    // A terminator that uses nothing of its block would otherwise float to the top.
    mlir::Operation& last = block.back();
    mlir::Operation* previous = last.getPrevNode();
    while (previous && isConstant(previous))
      previous = previous->getPrevNode();
    if (previous && last.hasTrait<mlir::OpTrait::IsTerminator>() && previous->use_empty())
      addEdge(previous, &last, EdgeKind::Order);
  }

  StepIndex step_;
  Snapshot snapshot_;
  const Lineage& lineage_;
  const StepChanges& changes_;
  mlir::AsmState names_;
  const std::function<bool()>& isCancelled_;
  qint64 visits_ = 0;
  bool wasCancelled_ = false;
  Graph graph_;
  /// Maps an op, block or argument to the index of its node.
  llvm::DenseMap<const void*, int> nodeOf_;
  llvm::DenseMap<mlir::Type, QString> typeTexts_;
  std::unordered_set<OpId> knownOrigins_;
  std::unordered_map<QString, OpKind> kinds_;
};

} // namespace

std::optional<Graph> graphOf(StepIndex step, const StepStore& steps,
                             const std::function<bool()>& isCancelled) {
  return GraphBuilder(step, steps, isCancelled).build();
}

} // namespace passlens
