#include "core/engine/tosa/upgrade/tosa_names.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/load/context.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Dialect.h>

#include <algorithm>
#include <array>

namespace passlens {
namespace {

constexpr llvm::StringLiteral newerOps =
    "assert_equal_shape avg_pool2d_adaptive compose_block_scaled conv2d_block_scaled "
    "decompose_block_scaled matmul_t max_pool2d_adaptive reshape_block_scaled row_gather "
    "row_gather_block_scaled";

struct OtherAttributes {
  llvm::StringLiteral ops;
  llvm::StringLiteral names;
};

/// These names are common words, so on any other op they are the user's own attributes.
constexpr auto otherAttributes = std::to_array<OtherAttributes>({
    {"apply_scale", "double_round"},
    {"cast", "input_unsigned"},
    {"clamp", "max_fp max_int min_fp min_int"},
    {"const const_shape", "value"},
    {"custom", "config identifier"},
    {"mul", "shift"},
    {"rescale", "double_round multiplier shift"},
    {"reshape", "new_shape"},
    {"resize", "border offset offset_fp output_size scale shift stride stride_fp"},
    {"slice", "size start"},
    {"tile", "multiples"},
    {"transpose_conv2d", "dilation out_shape"},
});

/// Returns each TOSA op of MLIR 22, with the names of its attributes.
const llvm::StringMap<llvm::StringSet<>>& opsOfMlir22() {
  static const auto ops = [] {
    const auto context = makeContext();
    context->getOrLoadDialect("tosa");
    llvm::StringMap<llvm::StringSet<>> found;
    for (const mlir::RegisteredOperationName op : context->getRegisteredOperations()) {
      if (op.getDialectNamespace() != "tosa")
        continue;
      llvm::StringSet<>& names = found[op.getStringRef()];
      for (const mlir::StringAttr name : op.getAttributeNames())
        names.insert(name.getValue());
    }
    return found;
  }();
  return ops;
}

bool isDefinedByTosa(mlir::Attribute value) {
  const auto opaque = mlir::dyn_cast<mlir::OpaqueAttr>(value);
  return (opaque ? opaque.getDialectNamespace().getValue() : value.getDialect().getNamespace()) ==
         "tosa";
}

} // namespace

bool isAmong(llvm::StringRef op, llvm::StringRef list) {
  op.consume_front("tosa.");
  return llvm::is_contained(llvm::split(list, ' '), op);
}

bool isOpOfMlir22(llvm::StringRef op) {
  return opsOfMlir22().contains(op);
}

bool isNewerOp(llvm::StringRef op) {
  return isAmong(op, newerOps);
}

QString describeMissingOp(llvm::StringRef op) {
  return isNewerOp(op) ? "is newer than TOSA 1.0, and MLIR 22 does not have it"
                       : "is in neither TOSA 1.0 nor MLIR 22";
}

bool isInherent(llvm::StringRef op, llvm::StringRef attribute) {
  const auto found = opsOfMlir22().find(op);
  return found != opsOfMlir22().end() && found->second.contains(attribute);
}

bool isOfOtherRelease(llvm::StringRef op, llvm::StringRef attribute) {
  return std::ranges::any_of(otherAttributes, [&](const OtherAttributes& other) {
    return isAmong(op, other.ops) && llvm::is_contained(llvm::split(other.names, ' '), attribute);
  });
}

bool isStray(llvm::StringRef op, mlir::NamedAttribute attribute) {
  const llvm::StringRef name = attribute.getName();
  return !name.contains('.') &&
         (name == "quantization_info" || name.ends_with("_zp") || isOfOtherRelease(op, name) ||
          isDefinedByTosa(attribute.getValue())) &&
         !isInherent(op, name);
}

QString describeStrayAttribute(llvm::StringRef attribute) {
  return QString("has the attribute '%1', which cannot be converted to TOSA 1.0 and which MLIR 22 "
                 "would ignore")
      .arg(toQString(attribute));
}

} // namespace passlens
