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

/// Pages of one run share the ids of their ops, and two runs on one input share their positions.
enum class Runs { One, Two, TwoInputs };

/// Aligns two steps. Renumbering a value, block or alias is no change, and neither is using a new
/// value in place of a removed one. Switching between values that both steps have is a change.
std::vector<DiffRow> diffPages(const Page& before, const Page& after, Runs runs = Runs::One);

/// Whether a row is a change, or at most `reach` rows from one.
bool isNearChange(const std::vector<DiffRow>& rows, qsizetype row, int reach);

/// Returns the tokens in which two lines differ: those of `before`, then those of `after`.
std::pair<std::vector<Token>, std::vector<Token>> differingTokens(std::string_view before,
                                                                  std::string_view after);

} // namespace passlens
