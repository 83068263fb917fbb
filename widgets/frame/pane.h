#pragma once

#include "core/client/workbench.h"
#include "widgets/style/theme.h"

#include <QLabel>
#include <QStackedWidget>

namespace passlens {

/// The base of a view. It does its work only while it is visible, and shows a sentence when it has
/// nothing else to show.
class Pane : public QStackedWidget {
  Q_OBJECT

public:
  bool showsContent() const { return currentWidget() == content_; }
  /// The sentence that is shown, or nothing when the content is.
  QString message() const { return currentWidget() == message_ ? message_->text() : QString(); }

protected:
  explicit Pane(Workbench& workbench);

  Workbench& workbench() const { return workbench_; }
  QWidget* content() const { return content_; }

  /// Has `refresh` called now, or when the pane is next shown. Requests under way are dropped.
  void invalidate();
  virtual void refresh() = 0;
  /// For the requests that `refresh` makes.
  const Wanted& wanted() const { return wanted_; }

  void showContent();
  void showMessage(const QString& text);
  /// What is on show stays for a moment, so that a quick answer causes no flicker.
  void showWaiting(const QString& text);

  /// If not, it says in the pane why.
  bool hasIr(StepIndex step);
  /// Gives `use` the page of a step, or else says in the pane why there is none.
  void withPage(StepIndex step, const std::function<void(const PagePtr&)>& use);

  /// Gives `use` the page that the user is likely to want next, once the run is over. So it is
  /// printed while they read the current one, and after it other steps nearby.
  void withNextPage(const std::function<void(StepIndex, const PagePtr&)>& use);

  /// For once the current page has come: the engine is idle while the view works on that.
  void printAhead();

  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;

private:
  std::optional<StepIndex> likelyNext() const;
  void printInTurn(QList<StepIndex> steps);

  Workbench& workbench_;
  QWidget* content_;
  QLabel* message_;
  QTimer patience_;
  Interest interest_;
  Wanted wanted_;
  bool isStale_ = true;
  const Theme* theme_ = &theme();
  /// What `withNextPage` has put off.
  std::function<void()> preparation_;
  QTimer pause_;
};

/// "Step 3 · canonicalize".
QString titleOf(const Plan& plan, StepIndex step);

} // namespace passlens
