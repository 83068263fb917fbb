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

protected:
  bool event(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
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
