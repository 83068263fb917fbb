#pragma once

#include "core/model/ir/history.h"
#include "core/model/run/rewrite.h"

namespace passlens {

/// A condition to run to, forward or backward.
struct Breakpoint {
  enum class Kind { Pattern, OpAppears, OpDisappears, SelectionChanges, Diagnostic };

  Kind kind = Kind::Pattern;
  /// The name is any part of a pattern's name, or an op's whole name.
  QString name;

  bool needsName() const { return kind < Kind::SelectionChanges; }
  /// `selection` is the history of the selected ops through the passes.
  bool isMetBy(const Step& before, const Step& step, const History& selection) const;
  /// Returns the indices of the matching rewrites. `selected` are ops from before the pass.
  QList<int> rewritesIn(const RewriteList& list, const QList<OpId>& selected) const;
  bool operator==(const Breakpoint&) const = default;
};

} // namespace passlens
