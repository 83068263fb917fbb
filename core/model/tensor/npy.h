#pragma once

#include "core/model/common/result.h"
#include "core/model/tensor/tensor.h"

namespace passlens {

/// Reads any version of the .npy format, in either axis order and either byte order.
Result<Tensor> readNpy(const QByteArray& file);

/// Writes a .npy file whose element type is `npyTypeOf(tensor.type)`.
QByteArray npyOf(const Tensor& tensor);

/// Returns the type itself, or a wider one if NumPy lacks it, such as f32 for bf16.
ElementType npyTypeOf(const ElementType& type);
/// Returns NumPy's name for a type, such as "float32".
QString numpyNameOf(const ElementType& type);

} // namespace passlens
