#include "core/client/files/code_lines.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QDir>

namespace passlens {

QByteArray codeIn(const QString& path, const QString& input) {
  constexpr qint64 largestSource = 16 << 20;
  const QDir folder = QFileInfo(input).dir();
  for (const QString& candidate :
       {folder.filePath(path), path, folder.filePath(QFileInfo(path).fileName())})
    if (QFile file(candidate);
        QFileInfo(file).isFile() && file.size() > 0 && file.open(QIODevice::ReadOnly))
      return file.read(largestSource);
  return {};
}

QString codeAt(const QString& place, const QString& input) {
  const QByteArray code = codeIn(place.section(':', 0, -3), input);
  return stringOf(lineOf(viewOf(code), place.section(':', -2, -2).toInt()).substr(0, 400))
      .trimmed();
}

} // namespace passlens
