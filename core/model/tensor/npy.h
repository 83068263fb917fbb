#pragma once

#include "core/model/result.h"
#include "core/model/tensor/tensor.h"

namespace passlens {

/// Any version of the format, in either order of axes and of bytes.
Result<Tensor> readNpy(const QByteArray& file);

/// As `npyTypeOf` its type.
QByteArray npyOf(const Tensor& tensor);

/// The type itself, or for one that NumPy lacks, the narrowest there that holds it: f32 for bf16.
ElementType npyTypeOf(const ElementType& type);
/// "float32".
QString numpyNameOf(const ElementType& type);

} // namespace passlens
