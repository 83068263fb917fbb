#pragma once

#include "app/window/main_window.h"
#include "app/window/settings.h"

#include <QTabBar>

namespace passlens {

/// The program's window. It has a tab for each file and for each branch of one. A tab that is not
/// in front at first reads and runs nothing until it is.
class TabbedWindow : public QWidget {
  Q_OBJECT

public:
  /// Every tab starts with these limits and options.
  explicit TabbedWindow(Limits limits = {}, GivenOptions given = {});
  ~TabbedWindow() override;

  /// Gives each file a tab. Without files, the tabs of the last launch come back.
  void start(const QStringList& files);
  /// Brings a file's tab to the front, or adds one.
  void open(const QString& path);
  MainWindow& front() const { return *tabs_[bar_->currentIndex()]->window; }
  QTabBar& bar() const { return *bar_; }

protected:
  bool event(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

private:
  struct Tab {
    /// The path is that which was opened, and may be a workspace's. It is empty for a branch.
    settings::StoredTab stored;
    /// Whether the stored step and pipeline are those of the last launch.
    bool isRestored = false;
    /// A branch has these, and the tab that it came from while that is open.
    std::optional<Branch> branch;
    const Tab* trunk = nullptr;
    bool isTrusted = false;
    /// The file was named on the command line.
    bool wasNamed = false;
    /// It is null until the tab has been in front.
    MainWindow* window = nullptr;
  };

  int add(Tab tab);
  void showTab(int index);
  void makeWindow(Tab& tab);
  void declareCommands(MainWindow& window);
  void followBranches(Tab& tab);
  void load(Tab& tab);
  void closeTab(int index);
  void showTitles();
  static settings::StoredTab storedFormOf(const Tab& tab);

  Limits limits_;
  GivenOptions given_;
  QStackedWidget* windows_;
  QTabBar* bar_;
  /// They are in the order of the bar.
  std::vector<std::unique_ptr<Tab>> tabs_;
};

} // namespace passlens
