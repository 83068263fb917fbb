#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "app/window/settings.h"

namespace passlens {
namespace {

/// Returns a command that switches a way of showing text, which the next launch keeps.
Command keptSwitch(const char* id, const QString& title, const QString& keys, bool isUsuallyOn,
                   const std::function<void(bool)>& apply) {
  const auto isOn = std::make_shared<bool>(settings::isSwitchedOn(id, isUsuallyOn));
  apply(*isOn);
  return {id,
          title,
          keys,
          [id, isOn, apply] {
            settings::setSwitchedOn(id, *isOn = !*isOn);
            apply(*isOn);
          },
          {},
          nullptr,
          [isOn] { return *isOn; }};
}

} // namespace

void declareTextMenu(MainWindow& window) {
  Views& views = window.views();
  const auto hiding = [&](const char* id, const QString& title, const QString& keys,
                          LinePart part) {
    return keptSwitch(id, title, keys, false,
                      [&views, part](bool isOn) { views.ir->edit()->hidePart(part, isOn); });
  };
  window.commands().add(
      "&View/Te&xt of the IR",
      {
          keptSwitch("wrap", "&Wrap long lines", "Alt+Z", false,
                     [&](bool isOn) {
                       views.ir->edit()->setWraps(isOn);
                       views.source->edit()->setWraps(isOn);
                     }),
          keptSwitch("fold-constants", "Fold runs of &constants", "Ctrl+K, C", true,
                     [&](bool isOn) { views.ir->setFoldsConstants(isOn); }),
          hiding("hide-types", "Hide &types", "Ctrl+K, Shift+T", LinePart::Types),
          hiding("hide-attributes", "Hide &attributes", "Ctrl+K, Shift+A", LinePart::Attributes),
          hiding("hide-locations", "Hide &locations", "Ctrl+K, Shift+L", LinePart::Locations),
      });
  window.commands().add(
      "&View/Text of the di&ff",
      {
          keptSwitch("diff-unified", "&Unified, in one column", "Ctrl+K, U", false,
                     [&](bool isOn) {
                       views.diff->setMode(isOn ? DiffMode::Unified : DiffMode::SideBySide);
                     }),
          keptSwitch("diff-wrap", "&Wrap long lines", "Alt+Shift+Z", true,
                     [&](bool isOn) {
                       views.diff->sides().setWraps(isOn);
                       views.compare->sides().setWraps(isOn);
                     }),
          keptSwitch("diff-collapse", "&Collapse unchanged lines", "Ctrl+K, X", true,
                     [&](bool isOn) {
                       views.diff->sides().setCollapses(isOn);
                       views.compare->sides().setCollapses(isOn);
                     }),
      });
}

} // namespace passlens
