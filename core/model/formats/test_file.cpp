#include "core/model/formats/test_file.h"

#include "core/model/common/words.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QRegularExpression>

namespace passlens {
namespace {

struct FilePart {
  int line;
  std::string_view text;
  QString symbol;
};

/// Skips parts that have no op, such as the comments above the first marker.
std::vector<FilePart> partsOf(const QByteArray& text) {
  std::vector<FilePart> parts;
  FilePart part{1, viewOf(text).substr(0, 0)};
  bool hasOp = false;
  const auto endAt = [&](const char* end) {
    part.text = {part.text.begin(), end};
    if (std::exchange(hasOp, false))
      parts.push_back(part);
  };
  for (int number = 1; const std::string_view line : splitLines(viewOf(text))) {
    if (QByteArrayView(line).trimmed() == QByteArrayView("// -----")) {
      endAt(line.data());
      part = {number, line};
    } else if (part.symbol.isEmpty()) {
      for (const Token& token : tokenize(line.substr(0, 1000))) {
        hasOp |= token.kind == TokenKind::Op;
        if (token.kind == TokenKind::Symbol && part.symbol.isEmpty())
          part.symbol = stringOf(token.text);
      }
    }
    ++number;
  }
  endAt(text.constEnd());
  return parts;
}

} // namespace

QStringList partTitlesOf(const QByteArray& text) {
  QStringList titles;
  if (viewOf(text).find("// -----") != std::string_view::npos)
    for (const FilePart& part : partsOf(text))
      titles +=
          QString("line %1").arg(part.line) + (part.symbol.isEmpty() ? "" : ", ") + part.symbol;
  return titles.size() > 1 ? titles : QStringList();
}

Result<QByteArray> onlyPart(const QByteArray& text, int part) {
  const std::vector<FilePart> parts = partsOf(text);
  if (part < 1 || part > std::ssize(parts))
    return Error{QString("there is no part %1: the file has %2")
                     .arg(part)
                     .arg(counted(std::ssize(parts), "part"))};
  return QByteArray(parts[part - 1].line - 1, '\n').append(QByteArrayView(parts[part - 1].text));
}

std::optional<QString> reproducerPipelineOf(const QByteArray& text) {
  static const QRegularExpression resource(
      R"re(\Amlir_reproducer\s*:\s*\{[^"]*?\bpipeline\s*:\s*"([^"\n]*)")re");
  // The reproducer is the file's last resource, and those before it may have gigabytes.
  const QByteArray end = text.right(1 << 20);
  const qsizetype start = end.contains("#-}") ? end.lastIndexOf("mlir_reproducer") : -1;
  const auto match = resource.match(QString::fromUtf8(start < 0 ? "" : end.mid(start)));
  if (!match.hasMatch())
    return std::nullopt;
  // MLIR escapes a byte as \22, as a URL does with %22.
  const QString escaped = match.captured(1).replace('%', "%25").replace(R"(\\)", "%5C");
  return QString::fromUtf8(QByteArray::fromPercentEncoding(escaped.toUtf8().replace('\\', '%')));
}

} // namespace passlens
