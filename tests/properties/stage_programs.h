#pragma once

#include <QStringList>

namespace passlens::test {

// Programs of one op, drawn inside a property.

/// Float or quantized, with any stride, out_pad and zero points.
QByteArray drawTransposedConvolution();

/// One of the ops of resources/examples/lowering_cases.mlir. It has none of docs/known-faults.md.
QByteArray drawOpToLower();

struct SliceOfPad {
  QByteArray source;
  /// As `tensorFrom` reads them.
  QStringList inputs;
  QString output;
};
/// Static or dynamic, anywhere in the padded tensor, and perhaps empty or rank-reducing.
SliceOfPad drawSliceOfPad(bool isGuarded);

} // namespace passlens::test
