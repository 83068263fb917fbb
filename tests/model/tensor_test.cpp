#include "core/model/tensor/comparison.h"
#include "core/model/tensor/inputs.h"
#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/tensors.h"

#include <QFloat16>

namespace passlens::test {
namespace {

QString readFrom(const QByteArray& header, const char* hex) {
  const auto tensor = readNpy(QByteArray("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) +
                              '\0' + header + QByteArray::fromHex(hex));
  return tensor ? wholeTextOf(*tensor) : tensor.error().message;
}

bool agree(const char* expected, const char* observed, const Tolerance& tolerance = {}) {
  return Allowance(tensorFrom(expected), {.tolerance = tolerance})
      .compare(tensorFrom(observed))
      .agrees();
}

} // namespace

TEST(ElementType, HalfPrecisionIsQtsForEveryPattern) {
  const ElementType half = ElementType::ieee(16);
  for (int pattern = 0; pattern < 1 << 16; ++pattern) {
    const float number = std::bit_cast<qfloat16>(static_cast<quint16>(pattern));
    ASSERT_TRUE(std::isnan(number) ? std::isnan(half.decode(pattern))
                                   : half.decode(pattern) == number &&
                                         std::cmp_equal(half.encode(number), pattern))
        << pattern;
  }
}

TEST(ElementType, TheFloatWithoutInfinityOverflowsToNan) {
  const ElementType small{ElementType::Kind::Finite, 8, 3};
  EXPECT_EQ(small.decode(small.encode(464)), 448);
  EXPECT_TRUE(std::isnan(small.decode(small.encode(465))));
}

TEST(Npy, EitherOrderOfAxesAndOfBytesIsRead) {
  EXPECT_EQ(readFrom("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n",
                     "000100040002000500030006"),
            "2x3xi16: 1 2 3 4 5 6");
  EXPECT_EQ(readFrom("{'shape': (2,), 'fortran_order': False, 'descr': '<f2'}", "003c00fc"),
            "2xf16: 1 -inf");
  EXPECT_EQ(readFrom("{'descr': '|b1', 'fortran_order': False, 'shape': (), }", "01"), "i1: 1");
}

TEST(Npy, ABadFileGetsItsCause) {
  EXPECT_THAT(
      readFrom("{'descr': '<f4', 'fortran_order': False, 'shape': (99999999999, 99999999999), }",
               "00"),
      Has("cut short"));
  EXPECT_THAT(readFrom("{'descr': '<c8', 'fortran_order': False, 'shape': (), }", "00"),
              Has("'<c8'"));
  EXPECT_THAT(readFrom("{'descr': '<f4', 'shape': (-1,)}", "00"), Has("damaged"));
  EXPECT_THAT(readFrom("{'descr': '<f730387868', 'shape': (), }", "00"), Has("'<f730387868'"));
}

TEST(Npy, WhatIsWrittenIsReadBackInATypeThatNumpyHas) {
  EXPECT_TRUE(npyOf(tensorFrom("2xui8: 1 200"))
                  .contains("{'descr': '|u1', 'fortran_order': False, 'shape': (2,), }"));
  EXPECT_EQ(npyOf(tensorFrom("f32: 1")).size(), 128 + 4);
  EXPECT_EQ(wholeTextOf(*readNpy(npyOf(tensorFrom("1x2xbf16: 1.5 -2")))), "1x2xf32: 1.5 -2");
  EXPECT_EQ(wholeTextOf(*readNpy(npyOf(tensorFrom("1xi48: -5")))), "1xi64: -5");
}

TEST(Inputs, AWrongCountShapeOrTypeNamesTheArgument) {
  const Signature signature{"f", {{{}, Shape{-1, 2}}, {ElementType::integer(8), Shape{1}}}};
  const auto complaintOn = [&](const QStringList& tensors) {
    InputChoice choice;
    for (const QString& tensor : tensors)
      choice.given += {"x.npy", tensorFrom(tensor)};
    const auto inputs = inputsFor(signature, choice);
    return inputs ? QString() : inputs.error().message;
  };
  EXPECT_EQ(complaintOn({"5x2xf32: 0", "1xui8: 0"}), "");
  EXPECT_EQ(complaintOn({"5x2xf32: 0"}), "@f takes 2 inputs, not 1: argument 1 needs 1xi8");
  EXPECT_EQ(complaintOn({"5x3xf32: 0", "1xi8: 0"}),
            "argument 0 of @f needs ?x2xf32, but 'x.npy' holds 5x3xf32");
  EXPECT_THAT(complaintOn({"5x2xf64: 0", "1xi8: 0"}), Has("NumPy's float32"));
}

TEST(Inputs, PresetsGiveWhatTheyAreNamedFor) {
  const Signature signature{
      "f", {{.likelyShape = {8}}, {.type = ElementType::integer(8), .likelyShape = {2}}}};
  const QList<Tensor> edges = *inputsFor(signature, {.preset = InputPreset::Edges});
  EXPECT_EQ(wholeTextOf(edges[0]), "8xf32: nan -inf inf 0 -0 5.877472e-39 -5.877472e-39 1");
  EXPECT_EQ(wholeTextOf(edges[1]), "2xi8: -128 127");
  EXPECT_EQ(wholeTextOf(inputsFor(signature, {.preset = InputPreset::Ramp})->at(0)),
            "8xf32: 0 1 2 3 4 5 6 7");
  EXPECT_TRUE(std::ranges::all_of(inputsFor(signature, {})->at(0).reals(),
                                  [](double number) { return std::abs(number) <= 1; }));
}

TEST(Tolerance, RoundingPassesAndFaultsDoNot) {
  EXPECT_TRUE(agree("4xf32: 1 -2 1e-9 nan", "4xf32: 1.00001 -2 1e-7 nan"));
  EXPECT_TRUE(agree("2xf32: 1e-39 -0", "2xf32: 0 0"));
  EXPECT_FALSE(agree("1xf32: 1", "1xf32: 1.001"));
  EXPECT_FALSE(agree("1xf32: -inf", "1xf32: -3.4028235e38"));
  EXPECT_FALSE(agree("3xf32: 1e30 1 1", "3xf32: 1e30 1 2"));
  EXPECT_FALSE(agree("1xi64: 9007199254740992", "1xi64: 9007199254740993"));
  EXPECT_FALSE(agree("2xi8: 1", "1x2xi8: 1"));
  EXPECT_TRUE(agree("1xi8: 1", "1xi8: 2", {.atol = 1}));
  EXPECT_FALSE(agree("1xf32: 1", "1xf32: 1.0000001", {.rtol = 0}));
}

} // namespace passlens::test
