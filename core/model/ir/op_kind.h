#pragma once

#include <QString>

namespace passlens {

/// What kind of work an op does. A contraction is a convolution or a matmul.
enum class OpKind { Contraction, Elementwise, Reduction, Movement, Other };

/// Goes by the name, so it also serves dialects that MLIR does not know.
OpKind kindOfOp(const QString& name);

} // namespace passlens
