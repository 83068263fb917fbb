#include "core/engine/queries/constant_texts.h"

#include "core/model/common/words.h"

#include <llvm/Support/xxhash.h>
#include <mlir/IR/DialectResourceBlobManager.h>

namespace passlens {

mlir::OpPrintingFlags forReading(mlir::OpPrintingFlags flags) {
  constexpr int mostElementsShown = 16;
  return flags.elideLargeElementsAttrs(mostElementsShown).elideLargeResourceString(0);
}

const QByteArray& ConstantTexts::sizeOf(qint64 elements, std::optional<size_t> bytes) {
  QByteArray& size = sizes_[{elements, bytes}];
  if (size.isEmpty()) {
    size = counted(elements, "value").toUtf8();
    if (bytes)
      size += ", " +
              QLocale(QLocale::English).formattedDataSize(static_cast<qint64>(*bytes), 1).toUtf8();
  }
  return size;
}

Caption ConstantTexts::makeCaption(mlir::ElementsAttr constant) {
  const qint64 elements = constant.getNumElements();
  if (auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(constant)) {
    const mlir::AsmResourceBlob* blob = resource.getRawHandle().getBlob();
    const QByteArray opening =
        "dense_resource<" + QByteArray::fromStdString(resource.getRawHandle().getKey().str());
    const auto bytes = blob ? std::optional(blob->getData().size()) : std::nullopt;
    return {opening + '>', opening + " … " + sizeOf(elements, bytes) + '>'};
  }
  if (!forReading({}).shouldElideElementsAttr(constant))
    return {};
  QByteArray size;
  if (const auto dense = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(constant)) {
    // The checksum lets the reader, and the diff, tell one set of weights from another.
    const llvm::ArrayRef<char> data = dense.getRawData();
    const quint64 checksum = llvm::xxh3_64bits(llvm::StringRef(data.data(), data.size()));
    size = sizeOf(elements, data.size()) + ", 0x" +
           QByteArray::number(checksum >> 40, 16).rightJustified(6, '0');
  } else {
    size = sizeOf(elements, std::nullopt);
  }
  const char* keyword = mlir::isa<mlir::SparseElementsAttr>(constant) ? "sparse" : "dense";
  return {QByteArrayLiteral("dense_resource<__elided__>"), keyword + ("<… " + size + '>')};
}

const Caption& ConstantTexts::textOf(mlir::ElementsAttr constant) {
  const auto [known, isNew] = texts_.try_emplace(constant);
  if (isNew)
    known->second = makeCaption(constant);
  return known->second;
}

llvm::SmallVector<Caption, 1> ConstantTexts::captionsOf(mlir::Operation* op) {
  llvm::SmallVector<Caption, 1> captions;
  const auto visit = [&](mlir::ElementsAttr constant) {
    if (const Caption& caption = textOf(constant); !caption.printedAs.isEmpty())
      captions.push_back(caption);
  };
  mlir::NamedAttrList attributes(op->getRawDictionaryAttrs());
  if (op->getPropertiesStorageSize() > 0)
    op->getName().populateInherentAttrs(op, attributes);
  for (const mlir::NamedAttribute named : attributes) {
    mlir::Attribute attribute = named.getValue();
    if (mlir::isa<mlir::ArrayAttr, mlir::DictionaryAttr>(attribute))
      attribute.walk(visit);
    else if (const auto constant = mlir::dyn_cast<mlir::ElementsAttr>(attribute))
      visit(constant);
  }
  return captions;
}

} // namespace passlens
