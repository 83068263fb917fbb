#include "core/engine/load/old/upgrade.h"

#include "core/engine/inspect/constants.h"
#include "core/engine/load/old/old_bytecode.h"
#include "core/engine/load/old/op_edit.h"
#include "core/engine/load/old/stand_in.h"
#include "core/engine/qt_strings.h"
#include "core/engine/record/diagnostic_log.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

// The file is parsed in a stand-in context, where any TOSA op is accepted. Each op then goes
// through the rules for old forms and the rules for repairs, and the module is printed in generic
// form for the real context. An op that a rule cannot upgrade becomes a finding, and the others go
// on.

namespace passlens {
namespace {

void count(QList<Upgrade>& changes, const QString& change) {
  const auto known = std::ranges::find(changes, change, &Upgrade::change);
  ++(known == changes.end() ? changes.emplaceBack(Upgrade{change}) : *known).count;
}

/// Two old spellings belong to ops that are registered, whose parsers cannot be replaced. Each op
/// keeps its line.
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

/// An unregistered op keeps `<{...}>` apart from its other attributes.
void mergeProperties(mlir::Operation* op) {
  if (op->isRegistered() || op->getName().getDialectNamespace() != "tosa")
    return;
  auto& properties = *op->getPropertiesStorage().as<mlir::Attribute*>();
  if (const auto named =
          mlir::dyn_cast_if_present<mlir::DictionaryAttr>(std::exchange(properties, {})))
    for (const mlir::NamedAttribute attribute : named)
      op->setAttr(attribute.getName(), attribute.getValue());
}

bool appliesTo(const UpgradeRule& rule, mlir::OperationName name) {
  const bool isTosa = name.getDialectNamespace() == "tosa";
  return rule.ops.empty() ? isTosa
                          : llvm::is_contained(llvm::split(rule.ops, ' '),
                                               isTosa ? name.stripDialect() : name.getStringRef());
}

void upgradeOp(mlir::Operation* op, SourcePositions& positions, Upgraded& upgraded) {
  Finding finding{.opName = opNameOf(op), .subject = {.source = positions.lookup(op)}};
  OpEdit edit(op, positions);
  const auto applyAll = [&](llvm::ArrayRef<UpgradeRule> rules) {
    bool isChanged = false;
    for (const UpgradeRule& rule : rules) {
      if (appliesTo(rule, edit->getName()) && rule.apply(edit)) {
        count(upgraded.changes, rule.change);
        isChanged = true;
      }
    }
    return isChanged;
  };
  try {
    upgraded.hasOldForm |= applyAll(formRules());
  } catch (const Obstacle& obstacle) {
    // Only an old form has an operand that should be constant, or gets as far as its numbers.
    upgraded.hasOldForm |= obstacle.kind == FindingKind::Constant;
    edit.flaw = {obstacle.kind, "cannot be upgraded to TOSA 1.0: " + obstacle.message};
  }
  try {
    applyAll(repairRules());
  } catch (const Obstacle&) { // NOLINT(bugprone-empty-catch): the verifier says what is wrong.
  }
  if (edit.flaw) {
    finding.kind = edit.flaw->kind;
    finding.message = edit.flaw->message;
    upgraded.obstacles += finding;
  }
}

void upgradeAll(mlir::ModuleOp module, SourcePositions& positions, Upgraded& upgraded) {
  std::vector<mlir::Operation*> ops;
  llvm::SetVector<mlir::Operation*> usedConstants;
  module->walk([&](mlir::Operation* op) {
    mergeProperties(op);
    if (op != module)
      ops.push_back(op);
    if (op->getNumResults() == 1 && valueHeldBy(op) && !op->use_empty() &&
        llvm::is_contained({"tosa.const", "arith.constant"}, op->getName().getStringRef()))
      usedConstants.insert(op);
  });
  for (mlir::Operation* op : ops)
    upgradeOp(op, positions, upgraded);
  module->walk([&](mlir::Operation* op) {
    if (op->use_empty() &&
        (usedConstants.contains(op) || op->getName().getStringRef() == "tosa.identityn"))
      op->erase();
  });
}

} // namespace

Position Upgraded::placeOf(int line) const {
  const auto after = places.upper_bound(line);
  return after == places.begin() ? Position() : std::prev(after)->second;
}

Upgraded upgrade(mlir::MLIRContext& model, const QString& fileName, const QByteArray& source) {
  Upgraded upgraded;
  const bool isBytecode = isMlirBytecode(source);
  const auto context = makeStandInContext(model, isBytecode);
  mlir::FallbackAsmResourceMap resources;
  DiagnosticLog log;
  LoadedModule loaded =
      isBytecode
          ? loadOldBytecode(*context, fileName, source, resources)
          : loadModule(*context, fileName, parsableFormOf(source, upgraded.changes), resources);
  upgraded.errors = diagnosticsIn(fileName, log);
  if (!loaded.module)
    return upgraded;
  upgraded.hasOldForm = !upgraded.changes.isEmpty();
  // Bytecode has no lines, so its ops are told apart by number until they are in the text.
  if (int number = 0; isBytecode)
    loaded.module->walk([&](mlir::Operation* op) { loaded.positions[op] = {++number, 1}; });
  upgradeAll(*loaded.module, loaded.positions, upgraded);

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
