#pragma once

namespace passlens {

class MainWindow;

/// Every command of the window, menu by menu.
void declareCommands(MainWindow& window);

void declareGraphMenu(MainWindow& window);
void declarePipelineMenu(MainWindow& window);
/// The pictures of the stages, headroom and accuracy.
void declareExplainMenu(MainWindow& window);
/// With the notices of what its commands find.
void declareRunMenu(MainWindow& window);

/// Tools and plugins, with the notices of how the file was read.
void declareInputCommands(MainWindow& window);

/// Into a pass, breakpoints, and switching patterns off.
void declareRewriteCommands(MainWindow& window);

} // namespace passlens
