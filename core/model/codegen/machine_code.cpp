#include "core/model/codegen/machine_code.h"

#include "core/model/common/words.h"

namespace passlens {

QString CodegenOptions::description() const {
  return QString("-O%1 for %2").arg(optLevel).arg(cpu.isEmpty() ? "this machine" : cpu);
}

QString titleOf(BackendStage stage) {
  return std::array{"LLVM IR", "Optimized LLVM IR", "Assembly"}[static_cast<size_t>(stage)];
}

QString UnloweredOp::remedy() const {
  if (passes.isEmpty())
    return "Passlens knows no pass that lowers it";
  return wasTried ? passes.join(" or ") + " lowers it"
                  : "the passes for its dialect are " + passes.join(", ");
}

QString descriptionOf(const QList<UnloweredOp>& ops, const QString& fileName) {
  constexpr qsizetype mostNamed = 3;
  QStringList names;
  QStringList parts;
  for (const UnloweredOp& op : ops) {
    if (parts.size() == mostNamed || names.contains(op.name))
      continue;
    names += op.name;
    const int line = op.subject.source.line;
    parts += op.name + (line > 0 ? " at " + fileName + ':' + QString::number(line) : "") + " (" +
             op.remedy() + ')';
  }
  if (ops.size() > parts.size())
    parts += "and " + counted(ops.size() - parts.size(), "other op");
  return parts.join(", ");
}

} // namespace passlens
