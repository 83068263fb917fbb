#include "core/engine/tosa/validation/findings.h"

#include "core/engine/ir/qt_strings.h"
#include "core/recorder/stamps.h"

namespace passlens {

QString withoutOpName(QString message, mlir::Operation* op) {
  for (const QString& prefix : {"'" + opNameOf(op) + "' op ", QString("illegal: ")})
    if (message.startsWith(prefix))
      message.remove(0, prefix.size());
  return message.simplified();
}

Findings::Findings(mlir::ModuleOp module, const Lineage& lineage)
    : module_(module), lineage_(lineage) {
  module->walk([&](mlir::Operation* op) { opsById_.emplace(Lineage::idOf(op), op); });
}

void Findings::add(mlir::Operation* op, Finding finding) {
  finding.opName = opNameOf(op);
  finding.subject = lineage_.subjectOf(op);
  finding.message = withoutOpName(finding.message, op);
  if (QList<Finding>& known = byOp_[op]; !known.contains(finding))
    known += finding;
}

void Findings::addVerifierError(mlir::Operation* op, const QString& message) {
  QList<Finding>& known = byOp_[op];
  const auto rule = std::ranges::find_if(known, [](const Finding& finding) {
    return finding.kind == FindingKind::Other && !finding.cause.isEmpty();
  });
  if (rule == known.end())
    return add(op, FindingKind::Other, message);
  if (const QString quote = " (MLIR's verifier: " + withoutOpName(message, op) + ')';
      !rule->message.contains(quote))
    rule->message += quote;
}

void Findings::addErrors(DiagnosticLog& log, FindingKind kind) {
  for (const DiagnosticLog::Entry& error : log.takeErrors())
    add(opAt(error.location), kind, toQString(error.message));
}

bool Findings::has(mlir::Operation* op, FindingKind kind) const {
  return llvm::any_of(byOp_.lookup(op),
                      [&](const Finding& finding) { return finding.kind == kind; });
}

mlir::Operation* Findings::opAt(mlir::Location location) const {
  const auto found = opsById_.find(idOfStamp(location));
  return found == opsById_.end() ? static_cast<mlir::Operation*>(module_) : found->second;
}

QList<Finding> Findings::take() {
  QList<Finding> all;
  for (const auto& [op, findings] : byOp_.takeVector())
    all += findings;
  std::ranges::stable_sort(all, {}, [](const Finding& finding) { return finding.subject.source; });
  return all;
}

} // namespace passlens
