#pragma once

#include <QColor>

#include <array>
#include <string_view>

namespace passlens {

struct Theme {
  QColor window, base, raised, border, text, faint, accent, selection;
  QColor error, warning, good;
  QColor comment, string, number, value, type, symbol;
  std::array<QColor, 10> dialects;

  /// Blends `colour` with the background, for an area that holds text.
  QColor tint(const QColor& colour, float strength) const;
};

extern const Theme lightTheme, darkTheme;

/// Returns an index into `Theme::dialects` that is the same in every view and every run.
int dialectColourIndex(std::string_view dialect);

} // namespace passlens
