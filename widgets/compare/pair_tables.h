#pragma once

#include "core/client/run_comparison.h"

#include <QSplitter>
#include <QTreeWidget>

namespace passlens {

/// The steps of two runs side by side, and the op counts of the pair that is chosen.
class PairTables : public QSplitter {
  Q_OBJECT

public:
  PairTables();

  /// `comparison` is complete. It chooses the first difference, or else the last pair.
  void showPairs(const RunComparison& comparison);
  void showCounts(const Step& before, const Step& after);
  /// An index into the comparison's pairs, or -1.
  int chosenRow() const { return pairs_->currentIndex().row(); }

signals:
  void chosen();

private:
  QTreeWidget* pairs_;
  QTreeWidget* counts_;
};

} // namespace passlens
