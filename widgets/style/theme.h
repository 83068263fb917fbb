#pragma once

#include "core/render/colours.h"

#include <functional>

namespace passlens {

enum class ThemeChoice { Desktop, Light, Dark };

const Theme& theme();
/// Widgets that paint from `theme()` learn of a new theme by QEvent::PaletteChange. `makeWidgets`
/// is called before the style sheet is set, because under a style sheet a widget is styled again
/// each time that it or a parent is put into a layout.
void applyTheme(ThemeChoice choice, const std::function<void()>& makeWidgets = [] {});
ThemeChoice appliedThemeChoice();

} // namespace passlens
