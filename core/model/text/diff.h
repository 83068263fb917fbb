#pragma once

#include "core/model/text/page.h"

namespace passlens {

enum class RowKind { Same, Changed, Removed, Added };

/// One row of a side-by-side diff. Lines count from 1; 0 leaves that side of the row blank.
struct DiffRow {
  RowKind kind;
  int before;
  int after;
  bool operator==(const DiffRow&) const = default;
};

/// Whether two pages are of one run, and so share the ids of their ops.
enum class Runs { One, Two };

/// Lines up two steps. A value, block or alias that was only renumbered is no change, and neither
/// is the use of a new value in place of one that went. Using another value that both have is.
std::vector<DiffRow> diffPages(const Page& before, const Page& after, Runs runs = Runs::One);

/// Whether a row is a change, or at most `reach` rows from one.
bool isNearChange(const std::vector<DiffRow>& rows, qsizetype row, int reach);

/// The tokens in which two lines differ, names aside: those of `before`, then those of `after`.
std::pair<std::vector<Token>, std::vector<Token>> differingTokens(std::string_view before,
                                                                  std::string_view after);

} // namespace passlens
