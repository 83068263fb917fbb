#pragma once

#include <QString>

#include <initializer_list>

namespace passlens {

/// A piece of HTML. A string becomes one only by being escaped, unless it is vouched for by name.
class Markup {
public:
  Markup() = default;
  /// As text, and `withoutFolders`.
  Markup(const QString& text);
  Markup(const char* text) : Markup(QString(text)) {}
  Markup(int number) : html_(QString::number(number)) {}
  static Markup trusted(QString html);
  /// Of a file that Passlens brings along or has drawn.
  static Markup ofSvg(const QByteArray& svg);

  const QString& html() const { return html_; }
  qsizetype size() const { return html_.size(); }
  Markup& operator+=(const Markup& more);

private:
  QString html_;
};

/// The template `name` of resources/report/parts.html, with a value for each `{{slot}}`.
Markup part(const char* name, std::initializer_list<std::pair<const char*, Markup>> values = {});

/// Says, in its place, what the page lacks.
Markup gap(const QString& text);

/// "…/model.mlir" for each absolute path into a folder of this machine. A layer's name such as
/// "/encoder/conv" looks the same, and stays because there is no such folder.
QString withoutFolders(const QString& text);

QByteArray resourceAt(const QString& path);

} // namespace passlens
