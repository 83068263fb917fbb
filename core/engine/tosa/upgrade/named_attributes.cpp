#include "core/engine/tosa/upgrade/named_attributes.h"

#include "core/engine/tosa/upgrade/stand_in.h"
#include "core/engine/tosa/upgrade/tosa_names.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/Builders.h>

#include <algorithm>
#include <array>

namespace passlens {
namespace {

/// Each of these parsers reads one value, and returns null after an error.
template <class Kind>
mlir::Attribute parseValueOfKind(mlir::OpAsmParser& parser) {
  Kind value;
  return parser.parseAttribute(value) ? mlir::Attribute() : value;
}

mlir::Attribute parseI32(mlir::OpAsmParser& parser) {
  int32_t number = 0;
  return parser.parseInteger(number) ? mlir::Attribute()
                                     : parser.getBuilder().getI32IntegerAttr(number);
}

template <class Integer>
mlir::Attribute parseIntegerList(mlir::OpAsmParser& parser) {
  llvm::SmallVector<Integer> numbers;
  if (parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Square,
                                     [&] { return parser.parseInteger(numbers.emplace_back()); }))
    return {};
  return mlir::detail::DenseArrayAttrImpl<Integer>::get(parser.getContext(), numbers);
}

struct ValueSyntax {
  llvm::StringLiteral attributes;
  mlir::Attribute (*parse)(mlir::OpAsmParser&);
};

/// The text leaves out a value's type where the attribute has only one. Enums are not listed.
constexpr auto valueSyntaxes = std::to_array<ValueSyntax>({
    {"axis", parseI32},
    {"dilation kernel out_pad pad stride", parseIntegerList<int64_t>},
    {"perms", parseIntegerList<int32_t>},
    {"input_unsigned inverse local_bound output_unsigned per_channel round scale32",
     parseValueOfKind<mlir::BoolAttr>},
    {"acc_type", parseValueOfKind<mlir::TypeAttr>},
    {"domain_name implementation_attrs operator_name", parseValueOfKind<mlir::StringAttr>},
    {"max_val min_val values", parseValueOfKind<mlir::TypedAttr>},
});

/// Looks ahead, so that a missing colon is still reported as that.
bool isAtNamedAttribute(mlir::OpAsmParser& parser) {
  const char* start = parser.getCurrentLocation().getPointer();
  const char* end = start;
  while (llvm::isAlnum(*end) || *end == '_')
    ++end;
  const llvm::StringRef word(start, end - start);
  while (llvm::isSpace(*end))
    ++end;
  return !word.empty() && word != "tensor" && (*end == '(' || *end == '<');
}

mlir::ParseResult parseNamedAttribute(mlir::OpAsmParser& parser, mlir::OperationState& op) {
  const llvm::StringRef opName = op.name.getStringRef();
  const llvm::SMLoc place = parser.getCurrentLocation();
  llvm::StringRef name;
  if (parser.parseKeyword(&name))
    return mlir::failure();
  const auto* syntax = std::ranges::find_if(valueSyntaxes, [&](const ValueSyntax& known) {
    return llvm::is_contained(llvm::split(known.attributes, ' '), name);
  });
  const bool isEnum = standInEnum(parser.getContext(), name, {}) != nullptr;
  if ((!isEnum && syntax == valueSyntaxes.end()) ||
      (!isInherent(opName, name) && !isOfOtherRelease(opName, name)))
    return parser.emitError(place) << "has no attribute '" << name << "' in TOSA 1.0 or MLIR 22";
  if (llvm::StringRef word; isEnum) {
    if (parser.parseLess() || parser.parseKeyword(&word) || parser.parseGreater())
      return mlir::failure();
    op.addAttribute(name, standInEnum(parser.getContext(), name, word));
    return mlir::success();
  }
  const mlir::Attribute value = parser.parseLParen() ? mlir::Attribute() : syntax->parse(parser);
  if (!value)
    return mlir::failure();
  op.addAttribute(name, value);
  return parser.parseRParen();
}

} // namespace

mlir::ParseResult parseNamedAttributes(mlir::OpAsmParser& parser, mlir::OperationState& op) {
  if (!isAtNamedAttribute(parser))
    return mlir::success();
  op.addAttribute(newerSyntaxMark, parser.getBuilder().getUnitAttr());
  if (const llvm::StringRef name = op.name.getStringRef(); !isOpOfMlir22(name))
    return parser.emitError(parser.getNameLoc()) << describeMissingOp(name).toStdString();
  while (isAtNamedAttribute(parser))
    if (parseNamedAttribute(parser, op))
      return mlir::failure();
  return mlir::success();
}

} // namespace passlens
