#pragma once

#include "core/engine/tosa/reference/kernel.h"

namespace passlens::reference {

/// Along one axis, the input position under each tap of the kernel at each output position.
struct AxisTaps {
  qint64 outputs;
  qint64 taps;
  /// Holds `taps` positions for each output. A position in the padding is negative.
  Integers positions;

  qint64 at(qint64 output, qint64 tap) const { return positions[(output * taps) + tap]; }
};

/// Computes the taps from the op's pad, stride and dilation. `axis` counts only the spatial axes.
inline AxisTaps tapsOf(const Call& call, qsizetype axis, qint64 taps) {
  const qint64 extent = call[0].shape[axis + 1];
  const qint64 stride = call.list("stride")[axis];
  const qint64 dilation = call.list("dilation").value(axis, 1);
  const Shape pad = call.list("pad").sliced(2 * axis, 2);
  AxisTaps result{((extent - 1 + pad[0] + pad[1] - ((taps - 1) * dilation)) / stride) + 1, taps};
  for (qint64 output = 0; output < result.outputs; ++output)
    for (qint64 tap = 0; tap < taps; ++tap)
      if (const qint64 position =
              result.positions.emplace_back((output * stride) - pad[0] + (tap * dilation));
          position >= extent)
        result.positions.back() = -1;
  return result;
}

} // namespace passlens::reference
