#pragma once

#include <QObject>

#include <map>
#include <vector>

namespace passlens {

class CodeEdit;

/// Hides stretches of an editor's lines, each behind a label that opens it. It also keeps blank
/// rows under lines, since those share Scintilla's annotations with the labels. Lines count from 1.
class LineGaps : public QObject {
  Q_OBJECT

public:
  struct Gap {
    /// The label stands under the line before the first, so that is at least 2.
    int first;
    int last;
    QString label;
  };

  explicit LineGaps(CodeEdit& edit);

  /// A text of over 200,000 lines gets no gaps, and another only its 2,000 longest.
  void set(std::vector<Gap> gaps);
  /// Opens the gap that hides a line, if there is one.
  void openAt(int line);
  /// Call this after unfolding, which shows all lines of a region.
  void hideAgain();
  void setBlankRows(int line, int rows);
  bool hasAnnotations() const { return !gaps_.empty() || !blankRows_.empty(); }

signals:
  void opened(int line);

private:
  bool eventFilter(QObject* viewport, QEvent* event) override;
  void annotate(int line);

  CodeEdit& edit_;
  /// Maps each gap's first line to it.
  std::map<int, Gap> gaps_;
  std::map<int, int> blankRows_;
  bool isClickTaken_ = false;
};

} // namespace passlens
