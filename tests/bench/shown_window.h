#pragma once

#include "app/window/main_window.h"
#include "widgets/style/theme.h"

namespace passlens::bench {

inline std::unique_ptr<MainWindow> shownWindow() {
  applyTheme(ThemeChoice::Light);
  auto window = std::make_unique<MainWindow>();
  window->showNormal();
  window->resize(1600, 960);
  QCoreApplication::processEvents();
  return window;
}

} // namespace passlens::bench
