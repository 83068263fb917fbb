#pragma once

#include "core/model/log/dumps.h"
#include "core/model/log/excerpt.h"

#include <span>

namespace passlens {

/// One of several ops that have the same name and symbol.
struct Twin {
  Excerpt text;
  /// Twins that are nested in the same kinds of ops get the same passes.
  QStringList nesting;
};

/// Says which twin each dump shows, or -1 where that stays in doubt. `isComplete` says that the
/// pipeline has finished on all twins by the last dump.
std::vector<int> assignToTwins(const std::vector<Twin>& twins, std::span<const Dump* const> dumps,
                               bool isComplete);

} // namespace passlens
