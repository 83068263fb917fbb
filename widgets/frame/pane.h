#pragma once

#include "core/client/run/timeline.h"
#include "widgets/style/theme.h"

#include <QLabel>
#include <QStackedWidget>

namespace passlens {

/// The base of a view of a timeline. It does its work only while it is visible, and shows a
/// sentence when it has nothing else to show.
class Pane : public QStackedWidget {
  Q_OBJECT

public:
  /// Shows another timeline. To the view, that is a restart.
  void setTimeline(Timeline& timeline);

  bool showsContent() const { return currentWidget() == content_; }
  /// Returns the message that is shown, or an empty string while the content is.
  QString message() const { return currentWidget() == message_ ? message_->text() : QString(); }

signals:
  // These repeat the signals of whichever timeline is on show, and of its selection.
  void startedOver();
  void restarted();
  void stepsChanged();
  void currentStepChanged();
  void functionChanged();
  void problemsChanged();
  void problemShown();
  void picked();
  void selectionChanged();

protected:
  explicit Pane(Timeline& timeline);

  Timeline& timeline() const { return *timeline_; }
  QWidget* content() const { return content_; }

  /// Cancels the task of `refresh`, and starts it again now or when the pane is next shown.
  void invalidate();
  virtual Task<> refresh() = 0;

  void showContent();
  void showMessage(const QString& text);
  /// Shows the text after a short delay, so that a quick answer causes no flicker.
  void showWaiting(const QString& text);
  /// If the step has no IR, this shows the reason in the pane.
  bool hasIr(StepIndex step);
  /// Returns null if the step has no page, and says in the pane why.
  /// It has only the timeline's function if there is one, or else the op that `scope` names.
  Task<PagePtr> pageOf(StepIndex step, QString scope = {});

  /// Has the engine print the next step while the view works on the current page.
  void printAhead();
  /// Waits until the run is over and the other views have had their turn. It then returns the step
  /// that the user is likely to want next, with its page or null, and has others nearby printed.
  Task<std::pair<StepIndex, PagePtr>> nextPage();

  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;

private:
  void connectTimeline();
  std::optional<StepIndex> likelyNext() const;
  Task<> printInTurn(QList<StepIndex> steps);

  Timeline* timeline_;
  QWidget* content_;
  QLabel* message_;
  QTimer patience_;
  bool isStale_ = true;
  const Theme* theme_ = &theme();
  Job refreshing_;
  Job printingAhead_;
};

} // namespace passlens
