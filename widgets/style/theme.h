#pragma once

#include <QColor>

#include <array>
#include <functional>
#include <string_view>

namespace passlens {

struct Theme {
  QColor window, base, raised, border, text, faint, accent, selection;
  QColor error, warning, good;
  QColor comment, string, number, value, type, symbol;
  std::array<QColor, 10> dialects;

  /// `colour` thinned with the background, for an area that holds text.
  QColor tint(const QColor& colour, float strength) const;
};

enum class ThemeChoice { Desktop, Light, Dark };

const Theme& theme();
/// For a file that is read in either.
extern const Theme lightTheme, darkTheme;
/// Widgets that paint from `theme()` learn of it by QEvent::PaletteChange.
/// Under a style sheet, a widget is styled anew each time that it or a parent is put into a layout.
/// `makeWidgets` is called before there is one.
void applyTheme(ThemeChoice choice, const std::function<void()>& makeWidgets = [] {});
ThemeChoice appliedThemeChoice();

/// An index into `Theme::dialects`, the same in every view and every run.
int dialectColourIndex(std::string_view dialect);

} // namespace passlens
