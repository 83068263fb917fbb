#pragma once

#include "core/model/ir/op_kind.h"

#include <mlir/IR/Operation.h>

#include <QStringList>

namespace passlens {

/// Returns a text such as "1x8x8x4 f32" for a tensor or memref. Other types print as in MLIR.
QString shortTextOf(mlir::Type type);
/// Returns a constant's value, or the symbol that an op defines or uses. It may be empty.
QString detailOf(mlir::Operation* op);
/// Returns the attributes that tell an op from others of its name, unless they have no effect.
QStringList tellingAttributesOf(mlir::Operation* op);
/// Returns the kind of a linalg.generic, which its name does not tell.
OpKind kindOfGeneric(mlir::Operation* op);

} // namespace passlens
