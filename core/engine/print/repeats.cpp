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
  /// False for an op that is large, or has branches.
  bool read(mlir::Operation* op, size_t depth) {
    words_.assign({depth});
    add(op->getParentOp()->getName());
    ops_.clear();
    values_.clear();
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
    words_.append({op.hashProperties(), op.getNumRegions()});
    return words_.size() <= mostWords && op.getNumSuccessors() == 0 &&
           addValues(op.getOperands()) && addValues(op.getResults()) &&
           llvm::all_of(op.getRegions(), [&](mlir::Region& region) { return addRegion(region); });
  }

  bool addRegion(mlir::Region& region) {
    words_.push_back(region.empty() ? 0 : 1);
    const bool fits =
        region.empty() ||
        (region.hasOneBlock() && addValues(region.getArguments()) &&
         llvm::all_of(region.front(), [&](mlir::Operation& op) { return addOp(op); }));
    // No op's name is 0, so this ends the list of ops.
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
    repeats_.parts.push_back({parent, Role::Opened});
    countOther(parent);
    for (mlir::Region& region : parent->getRegions())
      for (mlir::Block& block : region)
        for (bool isInRun = false; mlir::Operation& op : block)
          isInRun = isKnown_ && add(&op, depth + 1, !isInRun) == Role::Formed;
  }

  Role add(mlir::Operation* op, size_t depth, bool startsRun) {
    const bool hasBody = op->getNumRegions() > 0;
    const bool isScope = hasBody && mlir::isa<mlir::ModuleOp, mlir::FunctionOpInterface>(op);
    // Its parent may leave a terminator out.
    const bool isLast = !op->getNextNode() && op->hasTrait<mlir::OpTrait::IsTerminator>();
    if (!isScope && !isLast && form_.read(op, depth)) {
      addFormed(op, startsRun);
      return Role::Formed;
    }
    // How other ops are printed can depend on what they hold.
    if (isScope ||
        (hasBody && llvm::is_contained({"scf", "affine"}, op->getName().getDialectNamespace()))) {
      open(op, depth);
      return Role::Opened;
    }
    repeats_.parts.push_back({op, Role::Single});
    op->walk([&](mlir::Operation* inner) { countOther(inner); });
    return Role::Single;
  }

  void addFormed(mlir::Operation* op, bool startsRun) {
    // DenseMap keeps the two largest keys for itself.
    int& number = numbers_.try_emplace(form_.hash() >> 1, forms_.size()).first->second;
    if (number < std::ssize(forms_) && forms_[number] == form_) {
      repeats_.repeatedOps += form_.opCount();
    } else {
      number = static_cast<int>(forms_.size());
      forms_.push_back(form_);
      op->walk([&](mlir::Operation* inner) { countOther(inner); });
    }
    repeats_.parts.push_back({op, Role::Formed, startsRun, number,
                              static_cast<int>(repeats_.values.size()),
                              static_cast<int>(form_.values().size()), form_.elements()});
    llvm::append_range(repeats_.values, form_.values());
  }

  void countOther(mlir::Operation* op) {
    ++repeats_.otherOps;
    isKnown_ &= printsFromItselfAlone(op);
  }

  Repeats repeats_;
  bool isKnown_ = true;
  /// Of the op in hand. Its memory serves one after another.
  Form form_;
  std::deque<Form> forms_;
  llvm::DenseMap<quint64, int> numbers_;
};

} // namespace

std::optional<Repeats> repeatsIn(mlir::ModuleOp module) {
  return RepeatFinder().find(module);
}

} // namespace passlens
