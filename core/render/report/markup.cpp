#include "core/render/report/markup.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace passlens {
namespace {

/// Splits each template into its literal pieces, with the names of its slots between them.
std::map<QString, QStringList> readTemplates() {
  const QRegularExpression element(R"re(<template id="([\w-]+)">\n?(.*?)</template>)re",
                                   QRegularExpression::DotMatchesEverythingOption);
  const QRegularExpression braces(R"(\{\{|\}\})");
  const QString file = resourceAt(":/report/parts.html");
  std::map<QString, QStringList> templates;
  for (const QRegularExpressionMatch& found : element.globalMatch(file))
    templates[found.captured(1)] = found.captured(2).split(braces);
  return templates;
}

/// Returns the last slash up to which the path at `start` names a folder, or else `start`.
qsizetype endOfFolder(const QString& text, qsizetype start) {
  constexpr qsizetype longestName = 255;
  qsizetype end = start;
  for (;;) {
    const qsizetype length = QStringView(text).mid(end + 1, longestName + 1).indexOf('/');
    if (length <= 0 || !QFileInfo(text.sliced(start, end + 1 + length - start)).isDir())
      return end;
    end += 1 + length;
  }
}

bool continuesPath(QChar letter) {
  return letter.isLetterOrNumber() || QStringView(u"._-~…").contains(letter);
}

} // namespace

Markup::Markup(const QString& text) : html_(withoutFolders(text).toHtmlEscaped()) {}

Markup Markup::trusted(QString html) {
  Markup markup;
  markup.html_ = std::move(html);
  return markup;
}

Markup Markup::ofSvg(const QByteArray& svg) {
  // HTML implies the namespace, and dropping it leaves the page without any URL.
  return trusted(QString(svg).trimmed().remove(R"( xmlns="http://www.w3.org/2000/svg")"));
}

Markup& Markup::operator+=(const Markup& more) {
  html_ += more.html_;
  return *this;
}

Markup part(const char* name, std::initializer_list<std::pair<const char*, Markup>> values) {
  static const std::map<QString, QStringList> templates = readTemplates();
  QString html;
  for (bool isSlot = false; const QString& piece : templates.at(name)) {
    if (!std::exchange(isSlot, !isSlot))
      html += piece;
    else if (const auto* value = std::ranges::find_if(
                 values, [&](const auto& named) { return piece == QLatin1String(named.first); });
             value != values.end())
      html += value->second.html();
  }
  return Markup::trusted(std::move(html));
}

Markup gap(const QString& text) {
  return part("gap", {{"text", text}});
}

QString withoutFolders(const QString& text) {
  QString shown = text;
  for (qsizetype at = shown.indexOf('/'); at >= 0; at = shown.indexOf('/', at + 1))
    if (at == 0 || !continuesPath(shown[at - 1]))
      if (const qsizetype end = endOfFolder(shown, at); end > at)
        shown.replace(at, end - at, u'…');
  return shown;
}

QByteArray resourceAt(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace passlens
