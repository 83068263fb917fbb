#pragma once

#include "core/client/run/timeline.h"

#include <QLabel>
#include <QLineEdit>
#include <QStringListModel>

namespace passlens {

/// Goes to the step in which an op, a symbol or any text first appears, or to a pass.
class StepFinder : public QWidget {
  Q_OBJECT

public:
  explicit StepFinder(Timeline& timeline);

  /// Gives the keyboard to the field.
  void ask();
  /// Returns the text that says what the last search found.
  QString answer() const { return answer_->text(); }

private:
  void listNames();
  void find(const QString& typed);
  void findOp(const QString& name);
  void findPass(const QString& name);
  void findText(const QString& text);
  void say(const QString& text);

  Timeline& timeline_;
  QLineEdit* field_;
  QLabel* answer_;
  /// Lists the names of ops, of passes, and of the functions that passes ran on.
  QStringListModel names_;
  Job selecting_;
};

} // namespace passlens
