#include "core/engine/queries/details.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/load/transcript.h"
#include "core/engine/queries/locations.h"
#include "core/model/common/words.h"
#include "core/model/text/page.h"
#include "core/recorder/snapshots/step_changes.h"

namespace passlens {
namespace {

constexpr qsizetype longestFact = 2000;

QString textOf(mlir::Attribute attribute, mlir::AsmState& state, bool isTranscript) {
  if (const auto elements = mlir::dyn_cast<mlir::ElementsAttr>(attribute);
      elements && state.getPrinterFlags().shouldElideElementsAttr(elements))
    return counted(elements.getNumElements(), "value") + " : " + printed(elements.getType());
  if (const auto text = mlir::dyn_cast<mlir::StringAttr>(attribute); text && isTranscript)
    return toQString(text.getValue());
  ByteStream text;
  attribute.print(text, state);
  return QString::fromUtf8(text.take().left(longestFact));
}

std::optional<Distribution> spreadOf(mlir::DenseElementsAttr values) {
  const auto type = values ? elementTypeOf(values.getType()) : std::nullopt;
  if (!type)
    return std::nullopt;
  // A splat may stand for billions of elements, so one is measured and the counts are scaled.
  const qint64 repeats = values.isSplat() ? values.getNumElements() : 1;
  if (values.isSplat())
    values = values.resizeSplat(values.getType().clone(llvm::ArrayRef<int64_t>{1}));
  Distribution spread = distributionOf(tensorOf(values, *type));
  spread.count *= repeats;
  spread.nonFinite *= repeats;
  for (qint64& bin : spread.bins)
    bin *= repeats;
  return spread;
}

} // namespace

Result<OpDetails> detailsOf(OpId id, const Snapshot& snapshot, const Lineage& lineage,
                            const QString& ownFile) {
  mlir::Operation* op = Lineage::find(snapshot.module(), id);
  if (!op)
    return Error{"the op is not in this step"};
  mlir::AsmState state(snapshot.module(), snapshot.printingFlags().elideLargeElementsAttrs());
  const auto factOf = [&](mlir::Value value) {
    mlir::Operation* definer = value ? value.getDefiningOp() : nullptr;
    return value ? Fact{nameIn(snapshot, value, state), printed(value.getType()),
                        definer && definer != op ? Lineage::idOf(definer) : OpId::None}
                 : Fact{"null"};
  };

  OpDetails details{Lineage::idOf(op), opNameOf(op), lineage.subjectOf(op).source,
                    layersIn(op->getLoc()), codeLinesIn(op->getLoc(), ownFile)};
  for (const mlir::Value operand : op->getOperands())
    details.operands += factOf(operand);
  for (const mlir::Value result : op->getResults())
    details.results += factOf(result);
  for (const mlir::NamedAttribute attribute : op->getAttrDictionary())
    if (attribute.getName() != transcriptHash)
      details.attributes += {toQString(attribute.getName()),
                             textOf(attribute.getValue(), state, snapshot.transcript != nullptr)};
  if (const int line = snapshot.transcript ? snapshot.transcript->lines.lookup(op) : 0)
    details.attributes +=
        {"text",
         QString::fromUtf8(
             QByteArrayView(lineOf(viewOf(snapshot.transcript->text), line).substr(0, longestFact)))
             .trimmed()};
  details.values = spreadOf(denseFormOf(valueHeldBy(op)));
  return details;
}

} // namespace passlens
