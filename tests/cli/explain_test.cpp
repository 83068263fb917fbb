#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace passlens::test {
namespace {

/// Empty unless it is well-formed.
QString textsInSvg(const QByteArray& svg) {
  QString texts;
  QXmlStreamReader xml(svg);
  while (!xml.atEnd())
    if (xml.readNext() == QXmlStreamReader::Characters)
      texts += xml.text();
  return xml.hasError() ? QString() : texts;
}

} // namespace

TEST(ExplainCommand, GivesTheHeadroomOfAModelAndThePictureOfALine) {
  const Outcome model = runPasslens({"explain", "-", "--json"}, example("validation"));
  EXPECT_EQ(model.exitCode, 0);
  EXPECT_EQ(model.json("headroom")[0]["value"], 12000);
  EXPECT_EQ(model.json("needs")[0]["any_of"][0], "pro_fp");
  EXPECT_THAT(
      textsInSvg(
          runPasslens({"explain", "-", "--line", "9", "-o", "-"}, example("decomposition")).out),
      AllOf(Has("Decomposition of"), Has("Lit: y22 = w00·x11")));
}

TEST(ExplainCommand, SaysWhyThereIsNoPicture) {
  const Outcome comment = runPasslens({"explain", "-", "--line", "1"}, example("lowering"));
  EXPECT_EQ(comment.exitCode, 2);
  EXPECT_THAT(comment.err, Has("no op starts on line 1"));
  EXPECT_THAT(
      runPasslens({"explain", "-", "--line", "9", "--stage", "pad-folding"}, example("lowering"))
          .err,
      Has("no pad-folding picture"));
  EXPECT_EQ(runPasslens({"explain", "-"}, "func.func (").exitCode, 1);
  EXPECT_EQ(runPasslens({"explain", "-", "--line", "1"}, "func.func (").exitCode, 1);
}

TEST(AccuracyCommand, ReportsTheWorstInputAndWrongSpecialValues) {
  const Outcome all =
      runPasslens({"accuracy", "cbrt", "--from", "1", "--to", "8", "--exhaustive", "--json"});
  EXPECT_EQ(all.json("inputs"), (3 << 23) + 1);
  EXPECT_NEAR(std::cbrt(all.json("at").toDouble()), all.json("expected").toDouble(), 1e-6);
  EXPECT_TRUE(
      all.json("wrong_special_values")
          .toArray()
          .contains(QJsonObject{{"input", "inf"}, {"expected", "inf"}, {"observed", "nan"}}));
  EXPECT_EQ(runPasslens({"accuracy", "sin", "--json"}).json("max_ulp"), "inf");
  EXPECT_TRUE(runPasslens({"accuracy", "log", "--to", "-1", "--json"}).json("max_ulp").isNull());
  EXPECT_THAT(textsInSvg(runPasslens({"accuracy", "tanh", "--plot", "-"}).out),
              Has("error in ulp"));
}

TEST(AccuracyCommand, RefusesAWrongRequest) {
  for (const QStringList& request :
       QList<QStringList>{{"accuracy", "tan"},
                          {"accuracy", "exp", "--from", "2", "--to", "1"},
                          {"accuracy", "exp", "--to", "1e39"},
                          {"accuracy", "exp", "--from", "nan"},
                          {"step", "-", "--pipeline", "approximate-math{exact=tan}"}})
    EXPECT_EQ(runPasslens(request).exitCode, 2) << request.join(' ').toStdString();
}

} // namespace passlens::test
