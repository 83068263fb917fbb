#include "core/model/codegen/profile.h"

#include "core/model/common/words.h"

namespace passlens {

QString BufferOp::kindName() const {
  return std::array{"allocation", "stack", "copy"}[static_cast<size_t>(kind)];
}

QString BufferOp::sizeText() const {
  return bytes ? dataSize(*bytes) : "dynamic";
}

QString BufferList::description() const {
  if (!step)
    return "There are no buffers to list before bufferization.";
  const qsizetype copies = std::ranges::count(ops, BufferOp::Kind::Copy, &BufferOp::kind);
  return QString("Step %1 has %2 and %3.")
      .arg(step->value)
      .arg(counted(ops.size() - copies, "allocation"),
           grouped(copies) + (copies == 1 ? " copy" : " copies"));
}

QString Profile::buildText() const {
  return "Built at " + timing.options.description() + '.' +
         (timing.finishedLowering
              ? " Passlens finished the lowering, so the time is partly that of its own passes."
              : "");
}

QString Profile::memoryText() const {
  if (timing.allocations == 0)
    return "A call allocates nothing on the heap.";
  return QString("A call makes %1, and holds %2 at its peak.")
      .arg(counted(timing.allocations, "allocation"), dataSize(timing.peakBytes));
}

QString dataSize(qint64 bytes) {
  return QLocale(QLocale::English).formattedDataSize(bytes, 1);
}

} // namespace passlens
