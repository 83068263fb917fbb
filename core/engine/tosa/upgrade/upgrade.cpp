#include "core/engine/tosa/upgrade/upgrade.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/diagnostics.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/upgrade/call_properties.h"
#include "core/engine/tosa/upgrade/named_attributes.h"
#include "core/engine/tosa/upgrade/old_bytecode.h"
#include "core/engine/tosa/upgrade/op_edit.h"
#include "core/engine/tosa/upgrade/stand_in.h"
#include "core/engine/tosa/upgrade/tosa_names.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

// The file is parsed in a stand-in context, where any TOSA op is accepted. Each op then goes
// through the rules for newer forms, for old forms and for repairs, and the module is printed in
// generic form for the real context. An op that a rule cannot upgrade becomes a finding, and the
// others go on. An attribute of TOSA's that no rule has consumed is an error instead, because the
// real context would accept the op and ignore the attribute.

namespace passlens {
namespace {

void count(QList<Upgrade>& changes, const QString& change) {
  const auto known = std::ranges::find(changes, change, &Upgrade::change);
  ++(known == changes.end() ? changes.emplaceBack(Upgrade{change}) : *known).count;
}

/// Rewrites the old spellings of `func` and `expand_shape` in the text, since the parsers of
/// registered ops cannot be replaced. Each op keeps its line.
QByteArray parsableFormOf(const QByteArray& text, QList<Upgrade>& changes) {
  QByteArray parsable;
  const char* copied = text.constData();
  const auto insert = [&](const char* place, const char* words) {
    parsable.append(QByteArrayView(copied, place)).append(words);
    copied = place;
  };
  for (const std::string_view line : splitLines(viewOf(text))) {
    const std::vector<Token> tokens = tokenize(line.substr(0, 1000));
    const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
    const auto colon = std::ranges::find_if(op, tokens.end(), [](const Token& token) {
      return token.text == ":" || token.text == "{";
    });
    if (op != tokens.end() && op->text == "func") {
      insert(op->text.data(), "func.");
      count(changes, "func to func.func");
    } else if (colon != tokens.end() && op->text.ends_with(".expand_shape") &&
               colon[-1].text == "]" &&
               std::ranges::find(tokens, "output_shape", &Token::text) == tokens.end()) {
      insert(colon->text.data(), "output_shape [] ");
    }
  }
  return parsable.isEmpty() ? text : parsable.append(QByteArrayView(copied, text.constEnd()));
}

LoadedModule loadTextOfAnyRelease(mlir::MLIRContext& standIn, const QString& fileName,
                                  const QByteArray& source, mlir::FallbackAsmResourceMap& resources,
                                  Upgraded& upgraded) {
  QByteArray text = parsableFormOf(source, upgraded.changes);
  upgraded.hasOldForm = !upgraded.changes.isEmpty();
  if (const int calls = moveCallPropertiesToAttributes(text); calls > 0) {
    upgraded.changes += {"newer syntax of calls", calls};
    upgraded.hasNewerForm = true;
  }
  return loadModule(standIn, fileName, text, resources);
}

/// Moves an unregistered TOSA op's `<{...}>` properties into its attributes, and returns them.
llvm::ArrayRef<mlir::NamedAttribute> mergeProperties(mlir::Operation* op) {
  if (op->isRegistered() || op->getName().getDialectNamespace() != "tosa")
    return {};
  auto& properties = *op->getPropertiesStorage().as<mlir::Attribute*>();
  const auto named = mlir::dyn_cast_if_present<mlir::DictionaryAttr>(std::exchange(properties, {}));
  if (!named)
    return {};
  for (const mlir::NamedAttribute attribute : named)
    op->setAttr(attribute.getName(), attribute.getValue());
  return named.getValue();
}

/// Returns the name of the first TOSA attribute that MLIR 22 would ignore, or an empty string. A
/// property never counts as the user's annotation.
llvm::StringRef strayAttributeOf(mlir::Operation* op,
                                 llvm::ArrayRef<mlir::NamedAttribute> properties) {
  const llvm::StringRef name = op->getName().getStringRef();
  if (!isOpOfMlir22(name))
    return {};
  for (const mlir::NamedAttribute attribute : op->getAttrs())
    if (isStray(name, attribute))
      return attribute.getName();
  for (const mlir::NamedAttribute property : properties)
    if (op->hasAttr(property.getName()) && !isInherent(name, property.getName()))
      return property.getName();
  return {};
}

class Upgrader {
public:
  Upgrader(SourcePositions& positions, Upgraded& upgraded, Repairs repairMode)
      : positions_(positions), upgraded_(upgraded), repairMode_(repairMode) {}

  void upgradeAll(mlir::ModuleOp module) {
    std::vector<std::pair<mlir::Operation*, llvm::ArrayRef<mlir::NamedAttribute>>> ops;
    llvm::SetVector<mlir::Operation*> usedConstants;
    module->walk([&](mlir::Operation* op) {
      if (op != module)
        ops.emplace_back(op, mergeProperties(op));
      if (op->getNumResults() == 1 && valueHeldBy(op) && !op->use_empty() &&
          llvm::is_contained({"tosa.const", "arith.constant"}, op->getName().getStringRef()))
        usedConstants.insert(op);
    });
    for (const auto& [op, properties] : ops)
      upgradeOp(op, properties);
    module->walk([&](mlir::Operation* op) {
      if (op->use_empty() &&
          (usedConstants.contains(op) || op->getName().getStringRef() == "tosa.identityn"))
        op->erase();
    });
  }

private:
  bool applyAll(llvm::ArrayRef<UpgradeRule> rules, OpEdit& edit) {
    bool isChanged = false;
    for (const UpgradeRule& rule : rules) {
      const mlir::OperationName name = edit->getName();
      if ((rule.ops.empty() ? name.getDialectNamespace() == "tosa"
                            : isAmong(name.getStringRef(), rule.ops)) &&
          rule.apply(edit)) {
        count(upgraded_.changes, rule.change);
        isChanged = true;
      }
    }
    return isChanged;
  }

  /// Applies the form rules. Returns why the op stops the whole file, or an empty string.
  QString convertForm(OpEdit& edit, llvm::ArrayRef<mlir::NamedAttribute> properties) {
    // An op in the newer syntax skips the old-form rules: what it lacks is the user's error.
    const bool isInNewerSyntax = edit->hasAttr(newerSyntaxMark);
    upgraded_.hasNewerForm |= applyAll(newerRules(), edit);
    const bool hadStrayAttribute = !strayAttributeOf(edit.op(), properties).empty();
    try {
      const bool isOld = !isInNewerSyntax && applyAll(formRules(), edit);
      upgraded_.hasOldForm |= isOld;
      // Unless the op or the file is of a later release, MLIR's own error reports an unknown name.
      if (const llvm::StringRef name = edit->getName().getStringRef();
          !isOld && name.starts_with("tosa.") && !isOpOfMlir22(name) &&
          (isNewerOp(name) || hasMetNewerSyntax(*edit->getContext())))
        return describeMissingOp(name);
    } catch (const Obstacle& obstacle) {
      // Only an old form has an operand that should be constant.
      const bool lacksConstant = obstacle.kind == FindingKind::Constant;
      upgraded_.hasOldForm |= lacksConstant || hadStrayAttribute;
      edit.flaw = {obstacle.kind, "cannot be upgraded to TOSA 1.0: " + obstacle.message};
      return lacksConstant || strayAttributeOf(edit.op(), properties).empty() ? QString()
                                                                              : edit.flaw->message;
    }
    const llvm::StringRef stray = strayAttributeOf(edit.op(), properties);
    return stray.empty() ? QString() : describeStrayAttribute(stray);
  }

  void upgradeOp(mlir::Operation* op, llvm::ArrayRef<mlir::NamedAttribute> properties) {
    Finding finding{.opName = opNameOf(op), .subject = {.source = positions_.lookup(op)}};
    OpEdit edit(op, positions_);
    if (const QString cause = convertForm(edit, properties); !cause.isEmpty()) {
      upgraded_.errors +=
          {Severity::Error, finding.subject, QString("'%1' op %2").arg(finding.opName, cause)};
      upgraded_.knowsCause = true;
      return;
    }
    try {
      upgraded_.hasRepair |= repairMode_ == Repairs::On && applyAll(repairRules(), edit);
    } catch (const Obstacle&) { // NOLINT(bugprone-empty-catch): the verifier says what is wrong.
    }
    if (edit.flaw) {
      finding.kind = edit.flaw->kind;
      finding.message = edit.flaw->message;
      upgraded_.obstacles += finding;
    }
  }

  SourcePositions& positions_;
  Upgraded& upgraded_;
  Repairs repairMode_;
};

/// Prefers the stand-in's errors, since MLIR 22 stops at the first op in the newer syntax.
void explainFailureOfNewerFile(Upgraded& upgraded) {
  upgraded.knowsCause = true;
  if (const Diagnostic cause = upgraded.errors.value(0); !cause.message.contains("'tosa."))
    upgraded.errors +=
        {Severity::Note, cause.subject,
         "this file is of a release after MLIR 22, whose syntax is read for TOSA and func; if that "
         "of this op has changed too, print the file with --mlir-print-op-generic"};
}

} // namespace

Position Upgraded::placeOf(int line) const {
  const auto after = places.upper_bound(line);
  return after == places.begin() ? Position() : std::prev(after)->second;
}

Upgraded upgrade(mlir::MLIRContext& model, const QString& fileName, const QByteArray& source,
                 Repairs repairMode) {
  Upgraded upgraded;
  const bool isBytecode = isMlirBytecode(source);
  const auto context = makeStandInContext(model, isBytecode);
  mlir::FallbackAsmResourceMap resources;
  DiagnosticLog log;
  LoadedModule loaded = isBytecode
                            ? loadOldBytecode(*context, fileName, source, resources)
                            : loadTextOfAnyRelease(*context, fileName, source, resources, upgraded);
  upgraded.errors = diagnosticsIn(fileName, log);
  if (!loaded.module && (upgraded.hasNewerForm || hasMetNewerSyntax(*context)))
    explainFailureOfNewerFile(upgraded);
  if (!loaded.module)
    return upgraded;
  // Bytecode has no lines, so its ops are numbered until they have positions in the printed text.
  if (int number = 0; isBytecode)
    loaded.module->walk([&](mlir::Operation* op) { loaded.positions[op] = {++number, 1}; });
  Upgrader(loaded.positions, upgraded, repairMode).upgradeAll(*loaded.module);
  if (upgraded.knowsCause) {
    if (isBytecode)
      for (Diagnostic& error : upgraded.errors)
        error.subject.source = {};
    return upgraded;
  }

  mlir::AsmState::LocationMap lines;
  mlir::AsmState state(*loaded.module,
                       mlir::OpPrintingFlags().printGenericOpForm().enableDebugInfo(), &lines,
                       &resources);
  ByteStream text;
  loaded.module.get()->print(text, state);
  upgraded.text = text.take();
  for (const auto& [op, place] : lines)
    upgraded.places[static_cast<int>(place.first)] = loaded.positions.lookup(op);
  return upgraded;
}

} // namespace passlens
