#include "app/cli/command_line.h"
#include "app/cli/terminal.h"
#include "app/window/settings.h"
#include "app/window/tabbed_window.h"
#include "widgets/style/own_fonts.h"

#include <QApplication>

namespace passlens {
namespace {

int runWindow(const cli::WindowRequest& request, int argc, char** argv) {
  // Qt would abort.
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                          qEnvironmentVariableIsEmpty))
    return cli::fail(
        {"there is no display for the window; the subcommands need none, see passlens --help"});
  const QApplication application(argc, argv);
  loadOwnFonts();
  QGuiApplication::setDesktopFileName("passlens");
  if (!request.files.isEmpty())
    EngineProcess::startAhead();
  std::optional<TabbedWindow> window;
  applyTheme(settings::themeChoice(),
             [&] { window.emplace(request.limits, request.options).start(request.files); });
  window->show();
  return QApplication::exec();
}

} // namespace
} // namespace passlens

int main(int argc, char** argv) {
  const auto outcome = passlens::cli::runCommandLine(argc, argv);
  if (const int* exitCode = std::get_if<int>(&outcome))
    return *exitCode;
  return passlens::runWindow(std::get<passlens::cli::WindowRequest>(outcome), argc, argv);
}
