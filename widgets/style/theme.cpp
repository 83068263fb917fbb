#include "widgets/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace passlens {

namespace {

const Theme* currentTheme = &lightTheme;
ThemeChoice currentChoice = ThemeChoice::Desktop;

QPalette paletteOf(const Theme& colours) {
  QPalette palette(colours.raised, colours.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::HighlightedText, QPalette::ToolTipText}) {
    palette.setColor(role, colours.text);
    palette.setColor(QPalette::Disabled, role, colours.tint(colours.faint, 0.7F));
  }
  palette.setColor(QPalette::Base, colours.base);
  palette.setColor(QPalette::AlternateBase, colours.window);
  palette.setColor(QPalette::ToolTipBase, colours.base);
  palette.setColor(QPalette::Highlight, colours.selection);
  palette.setColor(QPalette::PlaceholderText, colours.faint);
  palette.setColor(QPalette::Link, colours.accent);
  palette.setColor(QPalette::Mid, colours.border);
  return palette;
}

QString styleSheetOf(const Theme& colours) {
  QFile file(":/themes/style.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
  const std::map<QString, QColor> named{{"@window", colours.window},
                                        {"@base", colours.base},
                                        {"@raised", colours.raised},
                                        {"@border", colours.border},
                                        {"@text", colours.text},
                                        {"@faint", colours.faint},
                                        {"@accent", colours.accent},
                                        {"@selection", colours.selection},
                                        {"@errorTint", colours.tint(colours.error, 0.13F)},
                                        {"@warningTint", colours.tint(colours.warning, 0.15F)},
                                        {"@infoTint", colours.tint(colours.accent, 0.11F)}};
  for (const auto& [name, colour] : named)
    sheet.replace(name, colour.name());
  return sheet;
}

} // namespace

const Theme& theme() {
  return *currentTheme;
}

void applyTheme(ThemeChoice choice, const std::function<void()>& makeWidgets) {
  currentChoice = choice;
  qApp->setStyleSheet({});
  QApplication::setStyle("Fusion");
  // An empty palette gives the desktop's back, which is all that Qt 6.4 tells of its scheme.
  QApplication::setPalette(QPalette());
  const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
  const bool isDark = choice == ThemeChoice::Desktop ? desktopIsDark : choice == ThemeChoice::Dark;
  currentTheme = isDark ? &darkTheme : &lightTheme;
  QApplication::setPalette(paletteOf(theme()));
  makeWidgets();
  qApp->setStyleSheet(styleSheetOf(theme()));
}

ThemeChoice appliedThemeChoice() {
  return currentChoice;
}

} // namespace passlens
