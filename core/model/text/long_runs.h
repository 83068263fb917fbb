#pragma once

#include <QByteArrayList>
#include <QHash>

#include <string_view>

namespace passlens {

/// Lets an editor hold a file with megabytes of weights on one line. Each long run of digits is
/// kept here, and one private-use character stands for it in the editor's text, where it can be
/// moved, copied or deleted but not damaged.
class LongRuns {
public:
  /// Stand-ins from earlier calls stay valid, so that undo can bring them back.
  QByteArray shorten(std::string_view text);
  QByteArray restore(std::string_view shortened) const;

  qsizetype count() const { return runs_.size(); }
  static QByteArray standInOf(qsizetype index);
  qsizetype sizeOf(qsizetype index) const { return runs_[index].size(); }

  /// Maps a column in the file to its column in a shortened line, or to the stand-in that hides it.
  int shownColumn(std::string_view shortenedLine, int column) const;

private:
  QByteArray standInFor(std::string_view run);
  /// Returns the run hidden by a stand-in at the start of `text`, or null.
  const QByteArray* runAt(std::string_view text) const;

  QByteArrayList runs_;
  QHash<QByteArray, qsizetype> indices_;
};

} // namespace passlens
