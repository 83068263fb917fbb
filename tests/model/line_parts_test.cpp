#include "core/model/ir/op_docs.h"
#include "core/model/text/line_parts.h"

#include <gtest/gtest.h>

#include <ranges>

namespace passlens::test {
namespace {

std::string without(LinePart hidden, std::string_view line) {
  std::string rest(line);
  const std::vector<PartOfLine> parts = partsIn(tokenize(line));
  for (const auto& [part, text] : std::views::reverse(parts))
    if (part == hidden)
      rest.erase(text.data() - line.data(), text.size());
  return rest;
}

} // namespace

TEST(LineParts, AreTypesAttributesAndLocations) {
  const std::string_view op =
      R"(%1 = "a.b"(%0) <{n = 1 : i32}> : (f32) -> (f32, i1) loc("(x":1:2))";
  EXPECT_EQ(without(LinePart::Types, op), R"(%1 = "a.b"(%0) <{n = 1 : i32}> loc("(x":1:2))");
  EXPECT_EQ(without(LinePart::Attributes, op),
            R"(%1 = "a.b"(%0) : (f32) -> (f32, i1) loc("(x":1:2))");
  EXPECT_EQ(without(LinePart::Locations, op),
            R"(%1 = "a.b"(%0) <{n = 1 : i32}> : (f32) -> (f32, i1))");
  EXPECT_EQ(without(LinePart::Types, "func.func @f(%a: i1, %b: tensor<2xf32>) -> f32 {"),
            "func.func @f(%a, %b) {");
  EXPECT_EQ(without(LinePart::Types, "linalg.add ins(%a, %b : f32, f32) outs(%c : f32)"),
            "linalg.add ins(%a, %b) outs(%c)");
  EXPECT_EQ(without(LinePart::Attributes, "module attributes {a} {"), "module {");
  EXPECT_EQ(without(LinePart::Types, "#map = affine_map<(d0) -> ()>"),
            "#map = affine_map<(d0) -> ()>");
}

TEST(OpDocs, NameOperandsOnlyIfThatIsCertain) {
  ASSERT_TRUE(docOf("tosa.conv2d") && docOf("scf.for") && docOf("linalg.matmul") &&
              docOf("llvm.load"));
  EXPECT_EQ(docOf("tosa.conv2d")->summary, "2D Convolution operator.");
  EXPECT_EQ(docOf("tosa.conv2d")->operandNames(5).join(' '),
            "input weight bias input_zp weight_zp");
  EXPECT_TRUE(docOf("tosa.conv2d")->operandNames(3).isEmpty());
  EXPECT_TRUE(docOf("scf.for")->operandNames(4).isEmpty());
  EXPECT_EQ(docOf("mine.op"), nullptr);
}

} // namespace passlens::test
