#include "core/model/text/script_handles.h"

#include "core/model/text/page.h"

#include <QFileInfo>

namespace passlens {
namespace {

/// Returns the place and the number under which MLIR knows a value that the text defines.
Handle placeOfDefinition(std::string_view script, const Mention& definition, int partOfPack) {
  // A list of results may go on over several lines, and is followed by "=" and the op.
  static const QRegularExpression resultsAfter(
      R"(^%[\w$.-]+(:\d+)?(\s*,\s*%[\w$.-]+(:\d+)?)*\s*=\s*)");
  static const QRegularExpression resultsBefore(R"((%[\w$.-]+(:\d+)?\s*,\s*)*$)");
  static const QRegularExpression result(R"(%[\w$.-]+(?::(\d+))?)");
  constexpr size_t reach = 2000;
  const size_t offset = definition.offset;
  const QRegularExpressionMatch after = resultsAfter.match(stringOf(script.substr(offset, reach)));
  if (!after.hasMatch())
    return {{{}, {definition.line, static_cast<int>(offset - script.rfind('\n', offset))}}};
  const size_t start = offset - std::min(offset, reach);
  int number = partOfPack;
  for (const QRegularExpressionMatch& earlier : result.globalMatch(
           resultsBefore.match(stringOf(script.substr(start, offset - start))).captured()))
    number += std::max(earlier.captured(1).toInt(), 1);
  return {{{}, {definition.line + static_cast<int>(after.captured().count('\n'))}}, number};
}

} // namespace

bool isSameFile(const QString& first, const QString& second) {
  return first == second || (QFileInfo::exists(first) && QFileInfo(first) == QFileInfo(second));
}

std::optional<HeldHandle> handleAt(std::string_view script, int offset, const QString& file,
                                   const RewriteList& list, StepIndex current) {
  const References references(script);
  const Mention* mention = references.at(offset);
  const Mention* definition = mention ? references.definitionOf(*mention) : nullptr;
  if (!definition || mention->kind != TokenKind::Value)
    return std::nullopt;
  static const QRegularExpression use(R"(^%[\w$.-]+(?:#(\d+))?)");
  const QRegularExpressionMatch name = use.match(stringOf(script.substr(mention->offset, 200)));
  const Handle sought = placeOfDefinition(script, *definition, name.captured(1).toInt());
  HeldHandle held{name.captured()};
  for (const Rewrite& rewrite : list.rewrites)
    for (const Handle& handle : rewrite.handles)
      if (handle.result == sought.result &&
          handle.place.position.line == sought.place.position.line &&
          (handle.result >= 0 || handle.place.position == sought.place.position) &&
          (!held.handle || rewrite.index <= current.value) && isSameFile(handle.place.file, file))
        held = {held.name, &handle, &rewrite};
  return held;
}

} // namespace passlens
