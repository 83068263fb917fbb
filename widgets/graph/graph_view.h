#pragma once

#include "core/client/process/engine_jobs.h"
#include "widgets/frame/pane.h"
#include "widgets/graph/graph_viewport.h"

#include <QBoxLayout>
#include <QCache>
#include <QLineEdit>

namespace passlens {

/// The graph of the current step. It owns the user's choices of what to show, and keeps their place
/// from one picture to the next.
class GraphView : public Pane {
  Q_OBJECT

public:
  explicit GraphView(Timeline& shown);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  GraphViewport& viewport() const { return *viewport_; }
  EngineWorker& layouts() { return layouts_; }
  /// Returns whether the picture is that of the current step and choices.
  bool isUpToDate() const { return isUpToDate_; }
  /// Returns the text that says what the graph leaves out, or why it is coarse.
  QString remark() const { return remark_->isVisible() ? remark_->text() : QString(); }

  /// Returns the choices, with the focused ops of the current step filled in.
  GraphChoices choices() const;
  void setFolding(Folding folding);
  void setGroupsBySource(bool groups);
  void setLayers(Layers layers);
  bool groupsLayers() const;
  /// Focuses on the selected op, and on its relatives in other steps.
  void setFocusOnSelection(Focus focus);
  void startSearch();

signals:
  /// The picture or the choices have changed.
  void changed();

private:
  void restart();
  Task<> refresh() override;
  void showPicture(const PicturePtr& picture);
  /// Returns a point of the new picture, and where on the screen it must be.
  std::optional<std::pair<QPointF, QPointF>> anchorIn(const Picture& picture) const;
  int selectedNodeIn(const Picture& picture) const;
  void showSelection();
  void showBadges();
  void showRemark(const QString& searchResult = {});
  void pickNode(int node);
  void pickHere(const Pick& pick, int node);
  void toggleFold(int node);
  void findNext(int direction);

  EngineWorker layouts_;
  QLineEdit* search_;
  QHBoxLayout* tools_;
  GraphViewport* viewport_;
  QLabel* remark_;
  GraphChoices choices_{.layers = Layers::GroupedIfLarge};
  History focused_;
  /// Caches the pictures for the present choices, by step.
  QCache<int, PicturePtr> pictures_{600'000};
  bool isUpToDate_ = false;
  bool startsAfresh_ = true;
  /// Whether the picture is kept from before an edit that does not parse.
  bool isStale_ = false;
  std::optional<FoldKey> toggled_;
  /// Indexes the graph node that the search found last, or is -1.
  int found_ = -1;
  /// Indexes the node that the user picked here, or is -1. Such a pick does not move the view.
  int pickedNode_ = -1;
  bool isPicking_ = false;
};

} // namespace passlens
