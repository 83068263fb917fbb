#include "core/engine/print/repeats.h"

#include <llvm/Support/xxhash.h>
#include <mlir/IR/DialectResourceBlobManager.h>
#include <mlir/IR/Matchers.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

#include <deque>

namespace passlens {

namespace {

/// The printers of these dialects ask an operand for its type and name alone.
bool printsFromItselfAlone(mlir::Operation* op) {
  static constexpr std::array<llvm::StringRef, 16> dialects{
      "affine", "arith", "bufferization", "builtin", "cf",     "func", "index", "linalg",
      "llvm",   "math",  "memref",        "scf",     "tensor", "tosa", "ub",    "vector"};
  return op->isRegistered() && llvm::is_contained(dialects, op->getName().getDialectNamespace());
}

mlir::ElementsAttr elementsOf(mlir::Operation* op) {
  mlir::Attribute value;
  const bool isPlain =
      op->hasTrait<mlir::OpTrait::ConstantLike>() && op->getRawDictionaryAttrs().empty() &&
      mlir::matchPattern(op, mlir::m_Constant(&value)) &&
      mlir::isa<mlir::DenseIntOrFPElementsAttr, mlir::DenseResourceElementsAttr>(value);
  return isPlain ? mlir::cast<mlir::ElementsAttr>(value) : nullptr;
}

/// All that decides how an op is printed, with its values numbered from 0.
class Form {
public:
  void read(mlir::Block& labelled, size_t depth) {
    start(labelled, depth);
    // No op's name is 0.
    words_.push_back(0);
    for (const mlir::Value argument : labelled.getArguments()) {
      values_.push_back(argument);
      add(argument.getType());
    }
  }

  /// False for an op that is large, or holds a region of several blocks.
  bool read(mlir::Operation* op, size_t depth) {
    start(*op->getBlock(), depth);
    if (elements_ = elementsOf(op); !elements_)
      return addOp(*op);
    add(op->getName());
    add(elements_.getTypeID());
    add(elements_.getType());
    // A resource that has data brings a section at the end of the text.
    if (auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(elements_))
      words_.push_back(resource.getRawHandle().getBlob() ? 1 : 0);
    addValue(op->getResult(0));
    return true;
  }

  quint64 hash() const {
    return llvm::xxh3_64bits(
        {reinterpret_cast<const uint8_t*>(words_.data()), words_.size_in_bytes()});
  }

  bool operator==(const Form& other) const {
    return words_ == other.words_ &&
           llvm::equal(ops_, other.ops_, [](mlir::Operation* left, mlir::Operation* right) {
             return left->getName().compareOpProperties(left->getPropertiesStorage(),
                                                        right->getPropertiesStorage());
           });
  }

  llvm::ArrayRef<mlir::Value> values() const { return values_; }
  mlir::ElementsAttr elements() const { return elements_; }
  qint64 opCount() const { return elements_ ? 1 : std::ssize(ops_); }

private:
  static constexpr size_t mostWords = 1000;

  void start(mlir::Block& block, size_t depth) {
    words_.assign({depth});
    add(block.getParentOp()->getName());
    ops_.clear();
    values_.clear();
    elements_ = nullptr;
  }

  void add(auto uniqued) {
    words_.push_back(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  }

  bool addValue(mlir::Value value) {
    const size_t number = llvm::find(values_, value) - values_.begin();
    if (number == values_.size())
      values_.push_back(value);
    words_.push_back(number);
    add(value.getType());
    return words_.size() <= mostWords;
  }

  bool addValues(auto values) {
    words_.push_back(values.size());
    return llvm::all_of(values, [&](mlir::Value value) { return addValue(value); });
  }

  bool addOp(mlir::Operation& op) {
    ops_.push_back(&op);
    add(op.getName());
    add(op.getRawDictionaryAttrs());
    words_.append({op.hashProperties(), op.getNumRegions(), op.getNumSuccessors()});
    for (const mlir::Block* successor : op.getSuccessors().take_front(mostWords))
      words_.push_back(llvm::find(op.getSuccessors(), successor) - op.getSuccessors().begin());
    return words_.size() <= mostWords && addValues(op.getOperands()) &&
           addValues(op.getResults()) &&
           llvm::all_of(op.getRegions(), [&](mlir::Region& region) { return addRegion(region); });
  }

  bool addRegion(mlir::Region& region) {
    words_.push_back(region.empty() ? 0 : 1);
    const bool fits =
        region.empty() ||
        (region.hasOneBlock() && addValues(region.getArguments()) &&
         llvm::all_of(region.front(), [&](mlir::Operation& op) { return addOp(op); }));
    // The end of the list of ops.
    words_.push_back(0);
    return fits;
  }

  llvm::SmallVector<size_t, 0> words_;
  /// Those whose properties count.
  llvm::SmallVector<mlir::Operation*, 1> ops_;
  llvm::SmallVector<mlir::Value> values_;
  mlir::ElementsAttr elements_;
};

class RepeatFinder {
public:
  std::optional<Repeats> find(mlir::ModuleOp module) {
    open(module, 0);
    return isKnown_ ? std::optional(std::move(repeats_)) : std::nullopt;
  }

private:
  using Role = Repeats::Role;

  void open(mlir::Operation* parent, size_t depth) {
    repeats_.parts.push_back({Role::Opened, parent, parent->getBlock()});
    countOther(parent);
    for (mlir::Region& region : parent->getRegions()) {
      bool isInRun = false;
      for (mlir::Block& block : region) {
        if (!block.isEntryBlock()) {
          form_.read(block, depth);
          addFormed({Role::Label, nullptr, &block, !std::exchange(isInRun, true)});
        }
        for (mlir::Operation& op : block)
          isInRun = isKnown_ && add(&op, depth + 1, !isInRun) == Role::Formed;
      }
    }
  }

  Role add(mlir::Operation* op, size_t depth, bool startsRun) {
    mlir::Block* block = op->getBlock();
    const bool hasBody = op->getNumRegions() > 0;
    const bool isScope = hasBody && mlir::isa<mlir::ModuleOp, mlir::FunctionOpInterface>(op);
    const bool mayBeLeftOut = op == &block->back() && block->isEntryBlock() &&
                              op->hasTrait<mlir::OpTrait::IsTerminator>();
    if (!isScope && !mayBeLeftOut && form_.read(op, depth)) {
      if (addFormed({Role::Formed, op, block, startsRun}))
        op->walk([&](mlir::Operation* inner) { countOther(inner); });
      else
        repeats_.repeatedOps += form_.opCount();
      return Role::Formed;
    }
    // How other ops are printed can depend on what they hold.
    if (isScope ||
        (hasBody && llvm::is_contained({"scf", "affine"}, op->getName().getDialectNamespace()))) {
      open(op, depth);
      return Role::Opened;
    }
    repeats_.parts.push_back({Role::Single, op, block});
    op->walk([&](mlir::Operation* inner) { countOther(inner); });
    // Their labels could not be told from the skeleton's own.
    op->walk([&](mlir::Block* inner) { isKnown_ &= inner->isEntryBlock(); });
    return Role::Single;
  }

  /// Gives a part the form in hand, and returns whether it is the first to have it.
  bool addFormed(Repeats::Part part) {
    // DenseMap keeps the two largest keys for itself.
    int& number = numbers_.try_emplace(form_.hash() >> 1, forms_.size()).first->second;
    const bool isFirst = number == std::ssize(forms_) || forms_[number] != form_;
    if (isFirst) {
      number = static_cast<int>(forms_.size());
      forms_.push_back(form_);
    }
    part.form = number;
    part.isFirstOfForm = isFirst;
    part.firstValue = static_cast<int>(repeats_.values.size());
    part.valueCount = static_cast<int>(form_.values().size());
    part.elements = form_.elements();
    repeats_.parts.push_back(part);
    llvm::append_range(repeats_.values, form_.values());
    return isFirst;
  }

  void countOther(mlir::Operation* op) {
    ++repeats_.otherOps;
    isKnown_ &= printsFromItselfAlone(op);
  }

  Repeats repeats_;
  bool isKnown_ = true;
  /// Of the part in hand. Its memory serves one after another.
  Form form_;
  std::deque<Form> forms_;
  llvm::DenseMap<quint64, int> numbers_;
};

} // namespace

std::optional<Repeats> repeatsIn(mlir::ModuleOp module) {
  return RepeatFinder().find(module);
}

} // namespace passlens
