#pragma once

#include <QByteArray>

namespace passlens {

/// Rewrites `call @f() <no_inline>`, as releases after MLIR 22 print it, to `call @f()
/// {no_inline}`. Everything keeps its line and column. Returns the number of such calls.
int moveCallPropertiesToAttributes(QByteArray& text);

} // namespace passlens
