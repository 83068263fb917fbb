#include "core/engine/math/accuracy.h"
#include "tests/engine/executed.h"
#include "tests/support/draw.h"
#include "tests/support/scratch.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

struct Bound {
  FloatRange range;
  double ulp = 0;
};

/// The table of the manual is the one place that has them.
std::map<QString, Bound> documentedBounds() {
  static const QRegularExpression row(R"(^\| `(\w+)` \| (\S+) \| (\S+) \| (\S+) \|)",
                                      QRegularExpression::MultilineOption);
  const auto numberOf = [](QString text) {
    return text.replace("max", textOf(FLT_MAX)).replace("min", textOf(FLT_MIN)).toFloat();
  };
  std::map<QString, Bound> bounds;
  for (const auto& match : row.globalMatch(QString(contentOf(DOCS "/approximation.md"))))
    bounds[match.captured(1)] = {{numberOf(match.captured(2)), numberOf(match.captured(3))},
                                 match.captured(4).toDouble()};
  return bounds;
}

AccuracyMeter& sharedMeter() {
  static auto* const meter = new AccuracyMeter;
  return *meter;
}

/// Among all floats of the range, or among those of usual size.
float drawFloatIn(FloatRange range, const MathFunction& function) {
  if (drawBetween(0, 1) == 0)
    return floatAt(*rc::gen::resize(
        100, rc::gen::inRange<qint64>(ordinalOf(range.from), ordinalOf(range.to))));
  return std::clamp(std::lerp(function.from, function.to,
                              static_cast<float>(drawBetween(0, 1 << 20)) / (1 << 20)),
                    range.from, range.to);
}

} // namespace

RC_GTEST_PROP(Approximation, EachStaysWithinItsDocumentedBound, ()) {
  static const auto bounds = documentedBounds();
  for (const MathFunction& function : mathFunctions()) {
    const Bound& bound = bounds.at(function.name);
    const float from = drawFloatIn(bound.range, function);
    const float to =
        floatAt(std::min<qint64>(qint64{ordinalOf(from)} + 20'000, ordinalOf(bound.range.to)));
    const auto accuracy =
        sharedMeter().measure({function.name, {from, to}, true, drawFrom<float>({1, -1, 3})});
    RC_LOG() << function.name << ": " << accuracy->description().toStdString() << '\n';
    RC_ASSERT(accuracy->worst.value_or(Sample()).ulp() <= bound.ulp);
  }
}

RC_GTEST_PROP(Approximation, IsMeasuredOnTheCodeThatAModelGets, ()) {
  const MathFunction& function =
      mathFunctions()[drawBetween(0, static_cast<int>(mathFunctions().size()) - 1)];
  const QString name = function.name;
  const float input = drawFloatIn({function.from, function.to}, function);
  const QString shape = name == "rsqrt" ? "8x" : drawFrom<QString>({"", "3x", "2x2x"});
  const QString type = shape.isEmpty() ? "f32" : "vector<" + shape + "f32>";
  FinishedEngine run(
      QString("func.func @main(%y: %1, %x: %1) -> %1 {\n%r = math.%2 %y%3 : %1\nreturn %r : %1 }")
          .arg(type, name, name == "atan2" ? ", %x" : "")
          .toUtf8(),
      "approximate-math{avx2}");
  RC_ASSERT(!run.text().contains("math." + name.toUtf8() + ' '));
  const Sample measured = sharedMeter().measure({name, {input, input}})->columns.first();
  RC_ASSERT(
      outputsOf(run, "1", {shape + "f32: " + textOf(input), shape + "f32: 1"}).toStdString() ==
      wholeTextOf(tensorFrom(shape + "f32: " + textOf(measured.observed))).toStdString());
}

TEST(Approximation, VectorsOnThreadsFindWhatAPlainLoopFinds) {
  for (const MathFunction& function : mathFunctions()) {
    AccuracyRequest request{function.name, {0.65F, 0.67F}, true};
    const Accuracy quick = *sharedMeter().measure(request);
    request.isPlainLoop = true;
    const Accuracy plain = *sharedMeter().measure(request);
    EXPECT_EQ(quick.inputs, request.range.count());
    EXPECT_NEAR(quick.worst->ulp(), plain.worst->ulp(), 1e-6) << function.name;
    EXPECT_GT(quick.worst->ulp(), 0.4) << function.name;
  }
}

TEST(Approximation, AnErrorIsCountedInUnitsOfTheExpectedFloat) {
  EXPECT_EQ((Sample{0, 1, 1 + (3 * FLT_EPSILON)}).ulp(), 3);
  EXPECT_EQ((Sample{0, 0.75, 0.75F + FLT_EPSILON}).ulp(), 2);
  EXPECT_EQ((Sample{0, 0, 2 * FLT_TRUE_MIN}).ulp(), 2);
  EXPECT_EQ((Sample{0, 1e40, INFINITY}).ulp(), 0);
  EXPECT_EQ((Sample{0, 1, NAN}).ulp(), INFINITY);
  EXPECT_TRUE((Sample{0, -0.0, 0}).isWrong());
  EXPECT_FALSE((Sample{0, NAN, NAN}).isWrong());
}

} // namespace passlens::test
