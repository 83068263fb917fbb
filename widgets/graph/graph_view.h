#pragma once

#include "core/client/layout_client.h"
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
  explicit GraphView(Workbench& workbench);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  GraphViewport& viewport() const { return *viewport_; }
  LayoutClient& layouts() { return layouts_; }
  /// Whether the picture is that of the current step and choices.
  bool isUpToDate() const { return isUpToDate_; }
  /// What the graph leaves out, or why it is coarse.
  QString remark() const { return remark_->isVisible() ? remark_->text() : QString(); }

  /// As they apply to the current step.
  GraphChoices choices() const;
  void setFolding(Folding folding);
  void setGroupsBySource(bool groups);
  /// On the op that is selected now, and what stands for it in other steps.
  void setFocusOnSelection(Focus focus);
  void startSearch();

signals:
  /// Another picture, or other choices.
  void changed();

private:
  void restart();
  void refresh() override;
  void layOut(const Graph& graph);
  void showPicture(const PicturePtr& picture);
  /// A point of the new picture, and where on the screen it must be.
  std::optional<std::pair<QPointF, QPointF>> anchorIn(const Picture& picture) const;
  int selectedNodeIn(const Picture& picture) const;
  void showSelection();
  void showBadges();
  void showRemark(const QString& searchResult = {});
  void pickNode(int node);
  void pickHere(const Pick& pick, int node);
  void toggleFold(int node);
  void findNext(int direction);

  LayoutClient layouts_;
  QLineEdit* search_;
  QHBoxLayout* tools_;
  GraphViewport* viewport_;
  QLabel* remark_;
  GraphChoices choices_;
  History focused_;
  /// By step, for the present choices.
  QCache<int, PicturePtr> pictures_{600'000};
  bool isUpToDate_ = false;
  bool startsAfresh_ = true;
  std::optional<FoldKey> toggled_;
  /// The node of the graph that the search came to last.
  int found_ = -1;
  /// The node in which the user made the selection, or -1. The view then stays where it is.
  int pickedNode_ = -1;
  bool isPicking_ = false;
};

} // namespace passlens
