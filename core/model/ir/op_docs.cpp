#include "core/model/ir/op_docs.h"

#include "core/model/text/page.h"

namespace passlens {

QStringList OpDoc::operandNames(qsizetype count) const {
  const QStringList names = stringOf(operands).split(' ', Qt::SkipEmptyParts);
  return names.size() == count && operands.find("...") == std::string_view::npos ? names
                                                                                 : QStringList();
}

const OpDoc* docOf(std::string_view opName) {
  const std::span<const OpDoc> docs = allOpDocs();
  const auto found = std::ranges::lower_bound(docs, opName, {}, &OpDoc::name);
  return found != docs.end() && found->name == opName ? &*found : nullptr;
}

} // namespace passlens
