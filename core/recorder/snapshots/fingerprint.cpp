#include "core/recorder/snapshots/fingerprint.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StableHashing.h>
#include <llvm/Support/xxhash.h>
#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/DialectResourceBlobManager.h>

namespace passlens {
namespace {

uint64_t hashOfBytes(llvm::ArrayRef<char> bytes) {
  return llvm::xxh3_64bits(llvm::StringRef(bytes.data(), bytes.size()));
}

uint64_t hashOfText(const auto& printable) {
  llvm::SmallString<128> text;
  llvm::raw_svector_ostream stream(text);
  stream << printable;
  return llvm::xxh3_64bits(text.str());
}

uint64_t hashOfBits(const llvm::APInt& bits) {
  return llvm::stable_hash_combine(llvm::ArrayRef(bits.getRawData(), bits.getNumWords()));
}

} // namespace

class Fingerprinter::Walk {
public:
  explicit Walk(Fingerprinter& owner) : weights_(owner.weights_) {}

  uint64_t hashOf(mlir::Operation& op) {
    llvm::SmallVector<uint64_t, 16> words{kindOf(op), hashOf(op.getRawDictionaryAttrs()).hash,
                                          op.getNumOperands(), op.getNumSuccessors()};
    for (const mlir::Value operand : op.getOperands())
      words.push_back(numberOf(operand.getAsOpaquePointer()));
    for (const mlir::Block* successor : op.getSuccessors())
      words.push_back(numberOf(successor));
    addValues(op.getResults(), words);
    for (mlir::Region& region : op.getRegions()) {
      words.push_back(region.getRegionNumber());
      for (mlir::Block& block : region) {
        words.push_back(numberOf(&block));
        addValues(block.getArguments(), words);
        for (mlir::Operation& inner : block)
          words.push_back(hashOf(inner));
      }
    }
    return llvm::stable_hash_combine(words);
  }

private:
  /// Larger attributes are not printed, since printing repeats a shared part at each occurrence.
  static constexpr uint64_t mostPartsPrinted = 256;

  struct Hashed {
    uint64_t hash = 0;
    uint64_t parts = 1;
  };

  /// Values and blocks are numbered as they are first met, in a use or in their definition.
  uint64_t numberOf(const void* address) {
    return numbers_.try_emplace(address, numbers_.size()).first->second;
  }

  void addValues(mlir::ValueRange values, llvm::SmallVectorImpl<uint64_t>& words) {
    for (const mlir::Value value : values)
      words.append({numberOf(value.getAsOpaquePointer()), hashOf(value.getType())});
  }

  /// Hashes the op's name and properties.
  uint64_t kindOf(mlir::Operation& op) {
    const auto [kind, isNew] = kinds_.try_emplace({op.getName(), op.hashProperties()});
    if (isNew)
      kind->second = llvm::stable_hash_combine(
          llvm::xxh3_64bits(op.getName().getStringRef()),
          op.getPropertiesStorageSize() > 0 ? hashOf(op.getPropertiesAsAttribute()).hash : 0);
    return kind->second;
  }

  uint64_t hashOf(mlir::Type type) {
    const auto [known, isNew] = types_.try_emplace(type);
    if (isNew)
      known->second = hashOfText(type);
    return known->second;
  }

  Hashed hashOf(mlir::Attribute attribute) {
    // The empty entry ends the recursion in an attribute that contains itself.
    if (const auto [known, isNew] = attributes_.try_emplace(attribute); !isNew || !attribute)
      return known->second;
    const Hashed hashed = hashAfresh(attribute);
    return attributes_[attribute] = hashed;
  }

  Hashed hashAfresh(mlir::Attribute attribute) {
    if (const auto bytes = contentOf(attribute))
      return {llvm::stable_hash_combine(*bytes,
                                        hashOf(mlir::cast<mlir::TypedAttr>(attribute).getType())),
              mlir::isa<mlir::ElementsAttr>(attribute) ? mostPartsPrinted : 1};
    Hashed whole{llvm::xxh3_64bits(attribute.getAbstractAttribute().getName())};
    const auto add = [&](Hashed part) {
      whole = {llvm::stable_hash_combine(whole.hash, part.hash),
               std::min(whole.parts + part.parts, mostPartsPrinted)};
    };
    attribute.walkImmediateSubElements([&](mlir::Attribute part) { add(hashOf(part)); },
                                       [&](mlir::Type part) { add({hashOf(part)}); });
    // Parameters that are neither attributes nor types show only in the printed attribute.
    if (whole.parts < mostPartsPrinted &&
        !mlir::isa<mlir::ArrayAttr, mlir::DictionaryAttr, mlir::TypeAttr>(attribute))
      whole.hash = hashOfText(attribute);
    return whole;
  }

  /// Hashes a string, number or dense constant without printing it. Returns nullopt for others.
  std::optional<uint64_t> contentOf(mlir::Attribute attribute) {
    if (const auto text = mlir::dyn_cast<mlir::StringAttr>(attribute))
      return llvm::xxh3_64bits(text.getValue());
    if (const auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute))
      return hashOfBits(integer.getValue());
    if (const auto real = mlir::dyn_cast<mlir::FloatAttr>(attribute))
      return hashOfBits(real.getValue().bitcastToAPInt());
    if (!mlir::isa<mlir::DenseIntOrFPElementsAttr, mlir::DenseResourceElementsAttr>(attribute))
      return std::nullopt;
    const auto [known, isNew] = weights_.try_emplace(attribute);
    if (auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(attribute);
        isNew && resource) {
      const mlir::AsmResourceBlob* blob = resource.getRawHandle().getBlob();
      known->second =
          blob ? hashOfBytes(blob->getData()) : llvm::xxh3_64bits(resource.getRawHandle().getKey());
    } else if (isNew) {
      known->second = hashOfBytes(mlir::cast<mlir::DenseElementsAttr>(attribute).getRawData());
    }
    return known->second;
  }

  llvm::DenseMap<mlir::Attribute, uint64_t>& weights_;
  llvm::DenseMap<const void*, unsigned> numbers_;
  llvm::DenseMap<std::pair<mlir::OperationName, size_t>, uint64_t> kinds_;
  llvm::DenseMap<mlir::Type, uint64_t> types_;
  llvm::DenseMap<mlir::Attribute, Hashed> attributes_;
};

uint64_t Fingerprinter::fingerprintOf(mlir::Operation* root) {
  return Walk(*this).hashOf(*root);
}

} // namespace passlens
