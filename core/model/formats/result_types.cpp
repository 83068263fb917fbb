#include "core/model/formats/result_types.h"

#include <algorithm>

// A type after `->`, `to` or `into` is a result's. One after a bare colon is often an operand's, as
// in `comb.parity %a : i4`, so that counts only for the ops that are listed here.

namespace passlens {
namespace {

bool hasResultTypeAfterColon(std::string_view name, bool hasOperands) {
  const std::string_view dialect = dialectOf(name);
  const std::string_view mnemonic = name.substr(name.find('.') + 1);
  const auto isAmong = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, mnemonic) != words.end();
  };
  if (!hasOperands && mnemonic.find("const") != std::string_view::npos)
    return true;
  if (dialect == "arith" || dialect == "math")
    return !mnemonic.starts_with("cmp") && !mnemonic.starts_with("is");
  if (dialect == "stablehlo" || dialect == "mhlo")
    return true;
  if (dialect == "llvm" || dialect == "comb")
    return isAmong({"add",
                    "sub",
                    "mul",
                    "and",
                    "or",
                    "xor",
                    "shl",
                    "lshr",
                    "ashr",
                    "sdiv",
                    "udiv",
                    "srem",
                    "urem",
                    "fadd",
                    "fsub",
                    "fmul",
                    "fdiv",
                    "fneg",
                    "mux",
                    "mlir.undef",
                    "mlir.poison",
                    "mlir.zero",
                    "mlir.addressof",
                    "insertvalue"});
  if (dialect == "tensor" || dialect == "memref")
    return isAmong({"empty", "alloc", "alloca", "get_global", "from_elements"});
  return (dialect == "tt" && isAmong({"make_range", "get_program_id"})) || name == "ub.poison";
}

} // namespace

std::string_view wholeTypeAt(std::span<const Token> tokens, size_t at) {
  if (at >= tokens.size() || tokens[at].kind != TokenKind::Type)
    return {};
  const bool goesOn = at + 1 < tokens.size() && tokens[at + 1].text == "<";
  return goesOn ? "" : tokens[at].text;
}

void ResultTypeReader::read(std::span<const Token> tokens, size_t at) {
  const std::string_view text = tokens[at].text;
  const bool isArrow = text == ">" && at > 0 && tokens[at - 1].text == "-";
  const char mark = tokens[at].kind == TokenKind::Mark && !isArrow ? text[0] : ' ';
  if (depth_ == 0 && (isArrow || mark == ':' || text == "to" || text == "into")) {
    hadTypesBeforeArrow_ = isArrow && !types_.empty();
    types_.clear();
    lead_ = isArrow ? Lead::Arrow : mark == ':' ? Lead::Colon : Lead::Cast;
  } else if (mark == '(' || mark == '[' || mark == '<' || mark == '{') {
    isInList_ = depth_++ == 0 && mark == '(' && types_.empty();
  } else if (mark == ')' || mark == ']' || mark == '>' || mark == '}') {
    depth_ = std::max(0, depth_ - 1);
  } else if (lead_ != Lead::Nothing && tokens[at].kind == TokenKind::Type &&
             depth_ <= (isInList_ ? 1 : 0)) {
    types_.push_back(wholeTypeAt(tokens, at));
  }
}

std::span<const std::string_view> ResultTypeReader::typesOf(std::string_view opName, size_t results,
                                                            bool hasOperands) const {
  // Without operands, `(i32) -> f32` is the type of a function that the op refers to.
  const bool isFunctionType =
      !hasOperands && (hadTypesBeforeArrow_ || (lead_ == Lead::Arrow && opName == "func.constant"));
  const bool isSure =
      lead_ == Lead::Colon ? hasResultTypeAfterColon(opName, hasOperands) : !isFunctionType;
  return std::span(types_).first(isSure && types_.size() == results ? results : 0);
}

} // namespace passlens
