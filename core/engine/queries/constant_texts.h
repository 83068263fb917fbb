#pragma once

#include <mlir/IR/BuiltinAttributeInterfaces.h>
#include <mlir/IR/Operation.h>

#include <QByteArray>

#include <map>

namespace passlens {

/// Adds the flags that elide large constants.
mlir::OpPrintingFlags forReading(mlir::OpPrintingFlags flags);

/// Text that MLIR prints for a large constant, and what the reader is shown instead.
struct Caption {
  QByteArray printedAs;
  QByteArray shown;
};

/// Makes and caches the captions of one context's constants. Steps share most constants, and
/// summarising weights is slow.
class ConstantTexts {
public:
  /// Returns the captions of the large constants in an op's attributes.
  llvm::SmallVector<Caption, 1> captionsOf(mlir::Operation* op);

private:
  Caption makeCaption(mlir::ElementsAttr constant);
  /// Returns a text such as "1,024 values, 4.0 KiB".
  const QByteArray& sizeOf(qint64 elements, std::optional<size_t> bytes);

  /// Returns an empty caption for a small constant.
  const Caption& textOf(mlir::ElementsAttr constant);

  llvm::DenseMap<mlir::Attribute, Caption> texts_;
  std::map<std::pair<qint64, std::optional<size_t>>, QByteArray> sizes_;
};

} // namespace passlens
