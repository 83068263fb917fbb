#pragma once

#include <mlir/IR/BuiltinAttributeInterfaces.h>
#include <mlir/IR/Operation.h>

#include <QByteArray>

#include <map>

namespace passlens {

/// Adds what leaves large constants out.
mlir::OpPrintingFlags forReading(mlir::OpPrintingFlags flags);

/// Text that MLIR prints for a large constant, and what the reader is shown instead.
struct Caption {
  QByteArray printedAs;
  QByteArray shown;
};

/// How the constants of one context are shown. Steps share most of theirs, and summing up weights
/// is slow, so it is done once.
class ConstantTexts {
public:
  /// Of the large constants in an op's attributes.
  llvm::SmallVector<Caption, 1> captionsOf(mlir::Operation* op);

private:
  Caption makeCaption(mlir::ElementsAttr constant);
  /// "1,024 values, 4.0 KiB".
  const QByteArray& sizeOf(qint64 elements, std::optional<size_t> bytes);

  /// Empty for a small constant.
  const Caption& textOf(mlir::ElementsAttr constant);

  llvm::DenseMap<mlir::Attribute, Caption> texts_;
  std::map<std::pair<qint64, std::optional<size_t>>, QByteArray> sizes_;
};

} // namespace passlens
