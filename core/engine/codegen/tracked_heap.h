#pragma once

#include "core/engine/execute/jit.h"

/// Stands between timed code and `malloc`. A call hands its results over, and many pipelines never
/// free a buffer, so repeated calls would else fill the memory.
namespace passlens::tracked_heap {

/// Binds `malloc` and its kind to the functions that keep track.
void intercept(Symbols& symbols);

/// Makes `free` ignore a buffer that the caller owns.
void protect(void* buffer);

struct Usage {
  qint64 allocations = 0;
  qint64 peakBytes = 0;
  qint64 leftBytes = 0;
};

/// Turning this off makes the calling thread's allocations quicker. Of the usage, only `leftBytes`
/// is then right.
void setCounting(bool isCounting);

/// Returns the usage since the last call of this. What is left is freed, or else forgotten.
Usage settle(bool frees);

} // namespace passlens::tracked_heap
