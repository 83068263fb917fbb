#pragma once

namespace passlens {

class MainWindow;

// Each declares the commands of one topic, with the notices that they leave.
void declareFileMenu(MainWindow& window);
void declareEditMenu(MainWindow& window);
void declareViewMenu(MainWindow& window);
void declareGoMenu(MainWindow& window);
void declareGraphMenu(MainWindow& window);
void declarePipelineMenu(MainWindow& window);
/// Into a pass, breakpoints, and switching patterns off.
void declareRewriteCommands(MainWindow& window);
/// Tools and plugins, and how the file was read.
void declareInputCommands(MainWindow& window);
void declareRunMenu(MainWindow& window);
/// The pictures of the stages, headroom and accuracy.
void declareSandboxCommands(MainWindow& window);
void declareExplainMenu(MainWindow& window);
void declareHelpMenu(MainWindow& window);

} // namespace passlens
