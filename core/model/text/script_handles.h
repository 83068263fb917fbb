#pragma once

#include "core/model/run/rewrite.h"

#include <string_view>

namespace passlens {

/// A handle of a transform script, and the rewrite that saw what it holds.
struct HeldHandle {
  QString name;
  /// These are null if the handle is in no op that was applied.
  const Handle* handle = nullptr;
  const Rewrite* rewrite = nullptr;
};

/// Looks up the value at an offset of a script, if there is one. In a loop, it has the handle of
/// the latest rewrite up to `current`, or else of the first.
std::optional<HeldHandle> handleAt(std::string_view script, int offset, const QString& file,
                                   const RewriteList& list, StepIndex current);

/// Whether two names are of one file. A pipeline may spell a script's path in any way.
bool isSameFile(const QString& first, const QString& second);

} // namespace passlens
