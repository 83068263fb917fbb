#include "core/engine/queries/node_labels.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"

#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace passlens {
namespace {

/// Returns an empty string for a constant that is too large to read at a glance.
QString shortValueOf(mlir::Attribute value) {
  if (const auto number = mlir::dyn_cast_if_present<mlir::FloatAttr>(value))
    return QString::number(number.getValueAsDouble(), 'g', 4);
  if (const auto text = mlir::dyn_cast_if_present<mlir::StringAttr>(value))
    return toQString(text.getValue().take_front(24));
  if (mlir::isa_and_present<mlir::IntegerAttr>(value))
    return printed(value).section(" : ", 0, 0);
  const auto dense = mlir::dyn_cast_if_present<mlir::DenseIntOrFPElementsAttr>(value);
  if (!dense || !dense.getElementType().isIntOrIndexOrFloat())
    return {};
  const bool isShape = dense.getElementType().isIndex() && dense.getNumElements() <= 8;
  if (!isShape)
    return dense.isSplat() ? shortValueOf(dense.getSplatValue<mlir::Attribute>()) : QString();
  QStringList numbers;
  for (const mlir::Attribute number : dense.getValues<mlir::Attribute>())
    numbers += shortValueOf(number);
  return '[' + numbers.join(", ") + ']';
}

/// Returns the integers of a short list, in any of the forms that ops keep them in.
QStringList integersIn(mlir::Attribute list) {
  constexpr qsizetype most = 8;
  QStringList numbers;
  const auto add = [&](const auto& range) {
    for (const int64_t number : range)
      if (numbers.size() <= most)
        numbers += QString::number(number);
  };
  if (const auto wide = mlir::dyn_cast<mlir::DenseI64ArrayAttr>(list))
    add(wide.asArrayRef());
  else if (const auto narrow = mlir::dyn_cast<mlir::DenseI32ArrayAttr>(list))
    add(narrow.asArrayRef());
  else if (const auto dense = mlir::dyn_cast<mlir::DenseIntElementsAttr>(list);
           dense && dense.getElementType().isSignlessInteger(64))
    add(dense.getValues<int64_t>());
  return numbers.size() > most ? QStringList() : numbers;
}

} // namespace

QString shortTextOf(mlir::Type type) {
  if (mlir::isa<mlir::NoneType>(type))
    return {};
  const auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (!shaped || !shaped.hasRank() || shaped.getRank() == 0 || mlir::isa<mlir::VectorType>(type))
    return printed(type);
  QStringList extents;
  for (const int64_t extent : shaped.getShape())
    extents += mlir::ShapedType::isDynamic(extent) ? "?" : QString::number(extent);
  return (mlir::isa<mlir::TensorType>(type) ? "" : "memref ") + extents.join('x') + ' ' +
         printed(shaped.getElementType());
}

QString detailOf(mlir::Operation* op) {
  if (isConstant(op))
    return shortValueOf(valueHeldBy(op));
  if (const auto symbol = op->getAttrOfType<mlir::StringAttr>("sym_name"))
    return '@' + toQString(symbol);
  for (const char* name : {"callee", "name", "global", "global_name"})
    if (const mlir::Attribute symbol = op->getAttr(name);
        mlir::isa_and_present<mlir::SymbolRefAttr, mlir::StringAttr>(symbol))
      return printed(symbol);
  return {};
}

QStringList tellingAttributesOf(mlir::Operation* op) {
  // Each name has the value that is not worth a row.
  static const llvm::StringMap<const char*> telling{
      {"kernel", ""},     {"stride", "1"}, {"strides", "1"},    {"dilation", "1"},
      {"dilations", "1"}, {"pad", "0"},    {"out_pad", "0"},    {"axis", ""},
      {"dimensions", ""}, {"perms", ""},   {"permutation", ""}, {"min_val", ""},
      {"max_val", ""}};
  QStringList facts;
  for (const mlir::NamedAttribute attribute : op->getAttrDictionary()) {
    const auto idle = telling.find(attribute.getName());
    if (idle == telling.end())
      continue;
    QStringList numbers = integersIn(attribute.getValue());
    if (mlir::isa<mlir::IntegerAttr, mlir::FloatAttr>(attribute.getValue()))
      numbers += shortValueOf(attribute.getValue());
    if (numbers.count(idle->second) < numbers.size())
      facts += toQString(attribute.getName()) + ' ' + numbers.join(", ");
  }
  return facts;
}

OpKind kindOfGeneric(mlir::Operation* op) {
  auto generic = mlir::cast<mlir::linalg::GenericOp>(op);
  if (generic.getNumReductionLoops() == 0)
    return llvm::hasSingleElement(*generic.getBody()) ? OpKind::Movement : OpKind::Elementwise;
  const bool multiplies = llvm::any_of(*generic.getBody(), [](mlir::Operation& inner) {
    return inner.getName().stripDialect().starts_with("mul");
  });
  return multiplies && generic.getNumDpsInputs() > 1 ? OpKind::Contraction : OpKind::Reduction;
}

} // namespace passlens
