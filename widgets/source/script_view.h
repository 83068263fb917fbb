#pragma once

#include "core/client/files/scripts.h"
#include "core/client/run/timeline_stack.h"
#include "widgets/code/code_pane.h"
#include "widgets/source/source_edit.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPointer>

namespace passlens {

/// A transform script, to edit, beside its payload. It marks the op that is being stepped through,
/// and a handle in it selects what it holds.
class ScriptView : public CodePane {
  Q_OBJECT

public:
  ScriptView(TimelineStack& timelines, Scripts& scripts, Document& input);

  CodeEdit* edit() const override { return edit_; }
  NameNavigator* names() const override { return names_; }
  /// Returns null if the run has no script.
  Document* document() const { return document_; }
  /// Says what the handle under the cursor holds.
  QString remark() const { return remark_->text(); }
  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);

  /// Goes to a place, and returns false if it is in no script.
  bool showPlace(const FilePlace& place);
  /// Enters the interpreter's pass, at the op under the cursor or else at the first.
  void stepInto();

signals:
  /// The view has another document, or none.
  void documentChanged();

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  Task<> refresh() override;
  void listScripts();
  void choose(Document* script);
  /// Returns the name that the run has for a script.
  QString fileOf(const Document& script) const;
  void passEditOn();
  void showProblems();
  void showCurrentOp();
  void selectAtCursor();
  void say(const QString& text);

  TimelineStack& timelines_;
  Scripts& scripts_;
  Document& input_;
  QHBoxLayout* tools_;
  QComboBox* chooser_;
  SourceEdit* edit_;
  NameNavigator* names_;
  QLabel* remark_;
  QList<Document*> listed_;
  QPointer<Document> document_;
  QMetaObject::Connection following_;
  bool inputHasScript_ = false;
  bool hasOtherFile_ = true;
  bool isCopyingText_ = false;
  const Rewrite* shownRewrite_ = nullptr;
  Position wantedPlace_;
};

} // namespace passlens
