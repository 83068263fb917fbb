#pragma once

#include "core/client/analysis/run_comparison.h"

#include <QSplitter>
#include <QTreeWidget>

namespace passlens {

/// The steps of two runs side by side, and the op counts of the pair that is chosen.
class PairTables : public QSplitter {
  Q_OBJECT

public:
  PairTables();

  /// Lists the pairs, and chooses the first difference, or else the last pair.
  void showPairs(const RunComparison& comparison);
  void showCounts(const Step& before, const Step& after);
  /// Returns an index into the comparison's pairs, or -1.
  int chosenRow() const { return pairs_->currentIndex().row(); }

signals:
  void chosen();

private:
  QTreeWidget* pairs_;
  QTreeWidget* counts_;
};

} // namespace passlens
