#pragma once

#include "core/model/tensor/inputs.h"

namespace passlens {

/// Reads .npy files, and the arrays of .npz files in the order in which they were saved. An array
/// of an archive has a path such as "inputs.npz:x".
Result<QList<GivenInput>> readArrays(const QStringList& paths);

/// Returns the file that holds an array.
QString fileOfArray(const GivenInput& array);

} // namespace passlens
