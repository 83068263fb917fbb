#pragma once

#include <QString>

#include <initializer_list>

namespace passlens {

/// A piece of HTML. Strings are escaped on conversion, except through `trusted` and `ofSvg`.
class Markup {
public:
  Markup() = default;
  /// Applies `withoutFolders` to the text, and escapes it.
  Markup(const QString& text);
  Markup(const char* text) : Markup(QString(text)) {}
  Markup(int number) : html_(QString::number(number)) {}
  static Markup trusted(QString html);
  /// Embeds SVG unescaped, so it must be a file that Passlens ships or has drawn.
  static Markup ofSvg(const QByteArray& svg);

  const QString& html() const { return html_; }
  qsizetype size() const { return html_.size(); }
  Markup& operator+=(const Markup& more);

private:
  QString html_;
};

/// Fills each `{{slot}}` of the template `name` in resources/report/parts.html.
Markup part(const char* name, std::initializer_list<std::pair<const char*, Markup>> values = {});

/// Makes a placeholder that says what the page leaves out.
Markup gap(const QString& text);

/// Shortens each absolute path into an existing folder to "…/model.mlir". A layer's name such as
/// "/encoder/conv" looks like a path, but stays because there is no such folder.
QString withoutFolders(const QString& text);

QByteArray resourceAt(const QString& path);

} // namespace passlens
