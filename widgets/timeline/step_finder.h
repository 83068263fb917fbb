#pragma once

#include "core/client/workbench.h"

#include <QLabel>
#include <QLineEdit>
#include <QStringListModel>

namespace passlens {

/// Goes to the step in which an op first appears, or to a pass, by its name.
class StepFinder : public QWidget {
  Q_OBJECT

public:
  explicit StepFinder(Workbench& workbench);

  /// Gives the keyboard to the field.
  void ask();
  /// What the last search found.
  QString answer() const { return answer_->text(); }

private:
  void listNames();
  void find(const QString& typed);
  void findOp(const QString& name);
  void findPass(const QString& name);
  void say(const QString& text);

  Workbench& workbench_;
  QLineEdit* field_;
  QLabel* answer_;
  /// Ops, and then passes.
  QStringListModel names_;
  Interest selecting_;
};

} // namespace passlens
