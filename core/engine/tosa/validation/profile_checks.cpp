#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/validation/checks.h"
#include "core/engine/tosa/validation/target_env.h"

#include <mlir/Dialect/Tosa/IR/TosaProfileCompliance.h>
#include <mlir/IR/TypeUtilities.h>

#include <map>

namespace passlens {
namespace {

/// Returns a key of everything about an op that the profile checks depend on.
std::vector<const void*> signatureOf(mlir::Operation* op) {
  std::vector<const void*> signature{op->getName().getAsOpaquePointer()};
  for (const mlir::TypeRange types :
       {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
    for (const mlir::Type type : types)
      signature.push_back(mlir::getElementTypeOrSelf(type).getAsOpaquePointer());
  for (const char* name : {"acc_type", "type", "rounding_mode"})
    signature.push_back(op->getAttr(name).getAsOpaquePointer());
  return signature;
}

class ProfileCheck {
public:
  explicit ProfileCheck(Target target) : target_(std::move(target)) {}

  QList<Finding> findingsOn(mlir::Operation* op) {
    const QStringList messages = refusalsOf(op, target_);
    if (messages.isEmpty())
      return {};
    Finding finding{.kind = FindingKind::Profile};
    if (const auto additions = additionsFor(op); !additions) {
      finding.cause = "element types that TOSA does not give the op";
    } else if (refusalsOf(op, extended(*additions)).isEmpty()) {
      finding.cause = "the target lacks " + wordsFor(*additions);
      finding.fix = fixByAdding(*additions);
    } else {
      finding.cause = "element types that only the draft of TOSA 1.1 gives the op";
    }
    QList<Finding> findings;
    for (const QString& message : messages) {
      finding.message = message;
      findings += finding;
    }
    return findings;
  }

private:
  QStringList refusalsOf(mlir::Operation* op, const Target& target) {
    const TargetEnv environment = environmentOf(target, op->getContext());
    // Each check reports through a diagnostic. MLIR's validator would stop at the first failure.
    (void)compliance_.checkProfile(op, environment);
    (void)compliance_.checkExtension(op, environment);
    (void)compliance_.checkInvalid(op);
    QStringList messages;
    for (const DiagnosticLog::Entry& error : log_.takeErrors())
      messages += toQString(error.message);
    if (auto rescale = mlir::dyn_cast<RescaleOp>(op)) {
      const RoundingMode mode = rescale.getRoundingMode();
      if (mode == RoundingMode::DOUBLE_ROUND && !environment.allows(Extension::doubleround))
        messages += "DOUBLE_ROUND needs the doubleround extension";
      if (mode == RoundingMode::INEXACT_ROUND && !environment.allows(Extension::inexactround))
        messages += "INEXACT_ROUND needs the inexactround extension";
    }
    return messages;
  }

  Target extended(const QStringList& additions) const {
    return applyChoice(target_, withAdditions({}, target_, additions));
  }

  /// Returns minimal additions with which the TOSA 1.1 draft allows the op, or nullopt if none do.
  std::optional<QStringList> additionsFor(mlir::Operation* op) {
    const auto suffice = [&](const QStringList& additions) {
      Target draft = extended(additions);
      draft.version = "1.1.draft";
      return refusalsOf(op, draft).isEmpty();
    };
    QStringList additions = allProfiles() + allExtensions();
    for (const QString& name : target_.profiles + target_.extensions)
      additions.removeAll(name);
    if (!suffice(additions))
      return std::nullopt;
    for (qsizetype index = additions.size() - 1; index >= 0; --index)
      if (const QStringList fewer = additions.first(index) + additions.sliced(index + 1);
          suffice(fewer))
        additions = fewer;
    return additions;
  }

  Target target_;
  TosaProfileCompliance compliance_;
  DiagnosticLog log_;
};

} // namespace

void checkProfiles(Ops ops, const Target& target, Findings& findings) {
  ProfileCheck check(target);
  // Verdicts are cached, since each look-up copies a whole table and a model has few signatures.
  std::map<std::vector<const void*>, QList<Finding>> verdicts;
  for (mlir::Operation* op : ops) {
    const auto [verdict, isNew] = verdicts.try_emplace(signatureOf(op));
    if (isNew)
      verdict->second = check.findingsOn(op);
    for (const Finding& finding : verdict->second)
      findings.add(op, finding);
  }
}

} // namespace passlens
