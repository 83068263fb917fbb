#pragma once

namespace passlens {

class MainWindow;

/// Every command of the window, menu by menu.
void declareCommands(MainWindow& window);

void declareGraphMenu(MainWindow& window);

} // namespace passlens
