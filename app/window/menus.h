#pragma once

namespace passlens {

class MainWindow;

// Each function declares the commands of one topic, with the notices that they post.
void declareFileMenu(MainWindow& window);
void declareEditMenu(MainWindow& window);
void declareViewMenu(MainWindow& window);
void declareTextMenu(MainWindow& window);
void declareGoMenu(MainWindow& window);
void declareGraphMenu(MainWindow& window);
void declarePipelineMenu(MainWindow& window);
/// Declares the commands that branch off a step, apply a pass to it and keep pipelines by name.
void declareTrialCommands(MainWindow& window);
/// Declares the commands that enter a pass, run to a breakpoint and disable patterns.
void declareRewriteCommands(MainWindow& window);
/// Declares the commands for tools and plugins, and the notices about how the file was read.
void declareInputCommands(MainWindow& window);
void declareRunMenu(MainWindow& window);
/// Declares the commands that measure every tensor, and colour the graph by that.
void declareTensorCommands(MainWindow& window);
/// Declares the commands for machine code, its profile and its memory.
void declareCodegenCommands(MainWindow& window);
/// Declares the commands and the notices for transform scripts.
void declareScriptCommands(MainWindow& window);
/// Declares the command that trusts a file, and the notices of the sandbox.
void declareSandboxCommands(MainWindow& window);
void declareExplainMenu(MainWindow& window);
void declareHelpMenu(MainWindow& window);
/// This comes last, since the menus consist of the others' commands.
void declareContextMenus(MainWindow& window);

} // namespace passlens
