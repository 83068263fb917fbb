#include "core/engine/queries/listing.h"

#include "core/engine/ir/qt_strings.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

/// Finds constants in the text by their ops' lines, since the printer offers no hook for them.
QByteArray withCaptions(const QByteArray& text, std::vector<std::pair<int, Caption>> captions) {
  if (captions.empty())
    return text;
  llvm::stable_sort(captions, llvm::less_first());
  QByteArray result;
  result.reserve(text.size() + (32 * std::ssize(captions)));
  const std::string_view whole = viewOf(text);
  const std::vector<std::string_view> lines = splitLines(whole);
  size_t copied = 0;
  for (const auto& [line, caption] : captions) {
    const std::string_view home = lines[line - 1];
    const size_t lineStart = home.data() - whole.data();
    const size_t found =
        home.find(viewOf(caption.printedAs), std::max(copied, lineStart) - lineStart);
    if (found == std::string_view::npos)
      continue;
    result += QByteArrayView(whole.substr(copied, lineStart + found - copied));
    result += caption.shown;
    copied = lineStart + found + caption.printedAs.size();
  }
  return result += QByteArrayView(whole.substr(copied));
}

/// Returns whether the parent's short form prints this op on the parent's own line.
bool isPayload(mlir::Operation* op) {
  return op->getBlock() && op->getNextNode() &&
         llvm::is_contained({"linalg.reduce", "linalg.map"},
                            op->getParentOp()->getName().getStringRef());
}

} // namespace

Listing listingOf(const Snapshot& snapshot, const Lineage& lineage, ConstantTexts& constants) {
  const mlir::ModuleOp module = snapshot.module();
  mlir::AsmState::LocationMap places;
  mlir::AsmState state(module, forReading(snapshot.printingFlags()), &places);
  ByteStream text;
  module->print(text, state);

  QList<ListedOp> ops;
  ops.reserve(places.size());
  std::vector<std::pair<int, Caption>> captions;
  llvm::DenseMap<mlir::OperationName, QString> names;
  int latestLine = 0;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (const auto line = static_cast<int>(places.lookup(op).first); line > 0) {
      latestLine = line;
      for (Caption& caption : constants.captionsOf(op))
        captions.emplace_back(line, std::move(caption));
    } else if (!isPayload(op)) {
      return;
    }
    const auto [name, isNew] = names.try_emplace(op->getName());
    if (isNew)
      name->second = opNameOf(op);
    const Subject subject = lineage.subjectOf(op);
    ops += {subject.op, name->second, latestLine, subject.source,
            toQList(lineage.ancestorsOf(subject.op))};
  });
  if (!std::ranges::is_sorted(ops, {}, &ListedOp::line))
    std::ranges::stable_sort(ops, {}, &ListedOp::line);
  return {withShortLines(withCaptions(text.take(), std::move(captions))), std::move(ops)};
}

} // namespace passlens
