#include "app/window/command_palette.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"

#include <QMessageBox>

namespace passlens {

void declareHelpMenu(MainWindow& window) {
  Commands& commands = window.commands();
  const auto about = [&] {
    QMessageBox::about(
        &window, "About Passlens",
        "<h3>Passlens " PASSLENS_VERSION "</h3><p>A visualizer and pass debugger for MLIR.</p>"
        "<p>Its source is under the Apache License 2.0. This program links QScintilla and "
        "QCustomPlot, and is distributed under the GNU GPL, version 3.</p>");
  };
  commands.add("&Help",
               {
                   {"palette",
                    "Find a &command…",
                    "Ctrl+Shift+P; F1",
                    [&] { (new CommandPalette(&window, window.commands().all()))->show(); },
                    {},
                    "search"},
                   {"about", "&About Passlens", "Ctrl+K, A", about},
               });
}

} // namespace passlens
