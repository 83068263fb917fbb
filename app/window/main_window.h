#pragma once

#include "app/window/commands.h"
#include "app/window/export_actions.h"
#include "app/window/file_actions.h"
#include "app/window/reduce_actions.h"
#include "app/window/views.h"
#include "widgets/results/input_chooser.h"
#include "widgets/target/target_chooser.h"
#include "widgets/welcome/welcome_page.h"

namespace passlens {

/// All that is shown of one file, with its menus and toolbar. `TabbedWindow` has one for each tab.
class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  MainWindow();
  ~MainWindow() override;

  Workbench& workbench() { return workbench_; }
  Views& views() { return *views_; }
  NoticeBar& notices() { return *notices_; }
  FileActions& files() { return files_; }
  ExportActions& exports() { return exports_; }
  ReduceActions& reductions() { return reductions_; }
  Commands& commands() { return commands_; }
  TargetChooser& targetChooser() { return *target_; }
  InputChooser& inputChooser() { return *inputs_; }
  /// Returns the availability test for a command that needs an open file.
  std::function<bool()> whenOpen() {
    return [this] { return workbench_.document().isOpen(); };
  }

  /// Takes a widget in, between the toolbar and the views.
  void putOnTop(QWidget* tabBar);
  /// Opens a branch, and compares it with its original. `isTrusted` is false for one from a file.
  void openBranch(const Branch& branch, const QString& folder, bool isTrusted);

signals:
  void branched(const passlens::Branch& branch);

protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  void buildToolBar();
  void showDocument();

  Workbench workbench_;
  NoticeBar* notices_;
  QStackedWidget* pages_;
  WelcomePage* welcome_;
  Views* views_;
  TargetChooser* target_;
  InputChooser* inputs_;
  FileActions files_;
  ExportActions exports_;
  ReduceActions reductions_;
  Commands commands_;
};

} // namespace passlens
