#pragma once

#include "core/model/log/dumps.h"

#include <span>

namespace passlens {

/// The dumps of one run of a compiler. It points into a `Log`.
struct Compilation {
  QString title;
  std::span<const Dump> dumps;
  std::string_view lastOutput;
  /// The passes of the pipeline lines, if the log has any.
  QList<PassSpec> pipeline;
};

/// Splits a log where its folder has another compilation, or where its passes start over.
std::vector<Compilation> compilationsOf(const Log& log);

} // namespace passlens
