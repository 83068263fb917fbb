#pragma once

#include "core/model/history.h"
#include "core/model/rewrite.h"

namespace passlens {

/// What to run to, forward or backward.
struct Breakpoint {
  enum class Kind { Pattern, OpAppears, OpDisappears, SelectionChanges, Diagnostic };

  Kind kind = Kind::Pattern;
  /// Any part of a pattern's name, or an op's whole name.
  QString name;

  bool needsName() const { return kind < Kind::SelectionChanges; }
  /// `selection` is followed through the passes.
  bool isMetBy(const Step& before, const Step& step, const History& selection) const;
  /// The indices of the rewrites that meet it. `selected` are ops from before the pass.
  QList<int> rewritesIn(const RewriteList& list, const QList<OpId>& selected) const;
  bool operator==(const Breakpoint&) const = default;
};

} // namespace passlens
