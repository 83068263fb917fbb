#include "core/engine/tosa/upgrade/stand_in.h"

#include "core/engine/tosa/upgrade/named_attributes.h"
#include "core/recorder/diagnostic_log.h"

#include <mlir/IR/Builders.h>
#include <mlir/IR/DialectImplementation.h>
#include <mlir/IR/OpImplementation.h>

namespace passlens {
namespace {

using Parser = mlir::OpAsmParser;
using Operands = llvm::SmallVector<Parser::UnresolvedOperand>;
using Arguments = llvm::SmallVector<Parser::Argument>;

/// Parses an optional attribute dictionary in which an enum may be a bare word.
mlir::ParseResult parseAttributes(Parser& parser, mlir::OperationState& op) {
  if (mlir::failed(parser.parseOptionalLBrace()) || mlir::succeeded(parser.parseOptionalRBrace()))
    return mlir::success();
  const auto parseOne = [&]() -> mlir::ParseResult {
    std::string name;
    mlir::Attribute value = parser.getBuilder().getUnitAttr();
    if (parser.parseKeywordOrString(&name))
      return mlir::failure();
    if (mlir::succeeded(parser.parseOptionalEqual())) {
      llvm::StringRef word;
      if (standInEnum(parser.getContext(), name, {}) &&
          mlir::succeeded(parser.parseOptionalKeyword(&word)))
        value = standInEnum(parser.getContext(), name, word);
      else if (parser.parseAttribute(value))
        return mlir::failure();
    }
    op.addAttribute(name, value);
    return mlir::success();
  };
  return mlir::failure(parser.parseCommaSeparatedList(parseOne) || parser.parseRBrace());
}

mlir::ParseResult parseYield(Parser& parser, mlir::OperationState& op) {
  Operands operands;
  llvm::SmallVector<mlir::Type> types;
  return mlir::failure(parser.parseOperandList(operands) || parseAttributes(parser, op) ||
                       (mlir::succeeded(parser.parseOptionalColon()) && !operands.empty() &&
                        parser.parseTypeList(types)) ||
                       parser.resolveOperands(operands, types, parser.getNameLoc(), op.operands));
}

mlir::ParseResult bindArguments(Parser& parser, mlir::OperationState& op, const Operands& operands,
                                mlir::TypeRange types, Arguments& arguments) {
  for (auto [argument, type] : llvm::zip(arguments, types))
    argument.type = type;
  return parser.resolveOperands(operands, types, parser.getNameLoc(), op.operands);
}

mlir::ParseResult parseIf(Parser& parser, mlir::OperationState& op) {
  Parser::UnresolvedOperand condition;
  Arguments arguments;
  Operands inputs;
  mlir::Type conditionType = mlir::RankedTensorType::get({}, parser.getBuilder().getI1Type());
  if (parser.parseOperand(condition))
    return mlir::failure();
  const mlir::OptionalParseResult list = parser.parseOptionalAssignmentList(arguments, inputs);
  if (list.has_value() && mlir::failed(*list))
    return mlir::failure();
  if (mlir::failed(parser.parseOptionalColon()))
    op.addAttribute(oldSyntaxMark, parser.getBuilder().getUnitAttr());
  else if (parser.parseType(conditionType))
    return mlir::failure();
  if (parser.resolveOperand(condition, conditionType, op.operands))
    return mlir::failure();
  if (mlir::FunctionType type; list.has_value()) {
    if (parser.parseType(type) || bindArguments(parser, op, inputs, type.getInputs(), arguments))
      return mlir::failure();
    op.addTypes(type.getResults());
  } else if (parser.parseOptionalArrowTypeList(op.types)) {
    return mlir::failure();
  }
  if (parser.parseRegion(*op.addRegion()))
    return mlir::failure();
  mlir::Region& otherwise = *op.addRegion();
  return mlir::failure(
      (mlir::succeeded(parser.parseOptionalKeyword("else")) && parser.parseRegion(otherwise)) ||
      parseAttributes(parser, op));
}

mlir::ParseResult parseWhile(Parser& parser, mlir::OperationState& op) {
  Arguments arguments;
  Operands inputs;
  mlir::FunctionType type;
  const mlir::OptionalParseResult list = parser.parseOptionalAssignmentList(arguments, inputs);
  if ((list.has_value() && mlir::failed(*list)) || parser.parseColonType(type))
    return mlir::failure();
  op.addTypes(type.getResults());
  return mlir::failure(bindArguments(parser, op, inputs, type.getInputs(), arguments) ||
                       parser.parseRegion(*op.addRegion(), arguments) ||
                       parser.parseKeyword("do") || parser.parseRegion(*op.addRegion()) ||
                       parser.parseOptionalAttrDictWithKeyword(op.attributes));
}

/// Parses a variable's declaration, read or write. A declaration gets its oldest attribute form.
mlir::ParseResult parseVariableOp(Parser& parser, mlir::OperationState& op) {
  mlir::StringAttr name;
  if (parser.parseSymbolName(name) || parseAttributes(parser, op))
    return mlir::failure();
  op.addAttribute("name", name);
  mlir::Type type;
  if (Parser::UnresolvedOperand value; op.name.getStringRef().ends_with("write"))
    return mlir::failure(parser.parseComma() || parser.parseOperand(value) ||
                         parser.parseColonType(type) ||
                         parser.resolveOperand(value, type, op.operands));
  if (op.name.getStringRef().ends_with("read"))
    return parser.parseColonTypeList(op.types);
  if (mlir::TypedAttr value; mlir::succeeded(parser.parseOptionalEqual())) {
    if (parser.parseAttribute(value, "initial_value", op.attributes))
      return mlir::failure();
    type = value.getType();
  } else if (parser.parseColonType(type)) {
    return mlir::failure();
  }
  op.addAttribute("type", mlir::TypeAttr::get(type));
  op.addAttribute(oldSyntaxMark, parser.getBuilder().getBoolAttr(false));
  return mlir::success();
}

class StandIn : public mlir::Dialect {
public:
  StandIn(llvm::StringRef dialectName, mlir::MLIRContext* owner, mlir::TypeID id)
      : Dialect(dialectName, owner, id) {
    allowUnknownOperations();
    allowUnknownTypes();
  }

  mlir::Attribute parseAttribute(mlir::DialectAsmParser& parser, mlir::Type type) const override {
    return mlir::OpaqueAttr::get(mlir::StringAttr::get(getContext(), getNamespace()),
                                 parser.getFullSymbolSpec(),
                                 type ? type : mlir::NoneType::get(getContext()));
  }

  std::optional<ParseOpHook> getParseOperationHook(llvm::StringRef opName) const override {
    return opName == "tosa.yield"                ? ParseOpHook(parseYield)
           : opName == "tosa.cond_if"            ? ParseOpHook(parseIf)
           : opName == "tosa.while_loop"         ? ParseOpHook(parseWhile)
           : opName.starts_with("tosa.variable") ? ParseOpHook(parseVariableOp)
                                                 : ParseOpHook(parsePlainOp);
  }

  static StandIn& ofTosa(mlir::MLIRContext& context) {
    return *static_cast<StandIn*>(context.getLoadedDialect("tosa"));
  }

  bool hasMetNewerSyntax = false;

private:
  static mlir::ParseResult parsePlainOp(Parser& parser, mlir::OperationState& op) {
    Operands operands;
    mlir::FunctionType type;
    const bool hasFailed = parser.parseOperandList(operands) || parseNamedAttributes(parser, op);
    if (op.attributes.get(newerSyntaxMark))
      ofTosa(*parser.getContext()).hasMetNewerSyntax = true;
    if (hasFailed || parseAttributes(parser, op) || parser.parseColonType(type))
      return mlir::failure();
    op.addTypes(type.getResults());
    return parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(), op.operands);
  }
};

struct OldSplatOp : mlir::Op<OldSplatOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OldSplatOp)
  using Op::Op;

  static llvm::StringRef getOperationName() { return "vector.splat"; }
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }
  static mlir::ParseResult parse(Parser& parser, mlir::OperationState& op) {
    Parser::UnresolvedOperand number;
    mlir::VectorType type;
    if (parser.parseOperand(number) || parseAttributes(parser, op) || parser.parseColonType(type))
      return mlir::failure();
    op.addTypes(type);
    return parser.resolveOperand(number, type.getElementType(), op.operands);
  }
};

} // namespace

std::unique_ptr<mlir::MLIRContext> makeStandInContext(mlir::MLIRContext& model,
                                                      bool isForBytecode) {
  static mlir::TypeIDAllocator ids;
  static const mlir::TypeID unusedId = ids.allocate();
  static const mlir::TypeID tosaId = ids.allocate();
  static const mlir::TypeID funcId = ids.allocate();
  // Only dialects are copied, since the model's extensions would look for the real TOSA ops.
  const mlir::DialectRegistry& real = model.getDialectRegistry();
  mlir::DialectRegistry registry;
  for (const llvm::StringRef name : real.getDialectNames())
    if (name != "builtin")
      registry.insert(unusedId, name, real.getDialectAllocator(name));
  auto context =
      std::make_unique<mlir::MLIRContext>(registry, mlir::MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  DiagnosticLog::attachTo(*context);
  const auto standInFor = [&](llvm::StringRef name, mlir::TypeID id) {
    context->getOrLoadDialect(name, id,
                              [&] { return std::make_unique<StandIn>(name, context.get(), id); });
  };
  standInFor("tosa", tosaId);
  if (isForBytecode)
    standInFor("func", funcId);
  mlir::RegisteredOperationName::insert<OldSplatOp>(*context->getOrLoadDialect("vector"));
  return context;
}

bool hasMetNewerSyntax(mlir::MLIRContext& standIn) {
  return StandIn::ofTosa(standIn).hasMetNewerSyntax;
}

mlir::Attribute standInEnum(mlir::MLIRContext* context, llvm::StringRef attribute,
                            llvm::StringRef value) {
  if (!llvm::is_contained({"block_size", "mode", "nan_mode", "rounding_mode"}, attribute))
    return {};
  return mlir::OpaqueAttr::get(
      mlir::StringAttr::get(context, "tosa"),
      ((attribute == "mode" ? "resize_mode" : attribute) + "<" + value + ">").str(),
      mlir::NoneType::get(context));
}

} // namespace passlens
