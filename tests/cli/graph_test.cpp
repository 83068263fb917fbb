#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QXmlStreamReader>
#include <QtEndian>

namespace passlens::test {
namespace {

/// Nothing, if the file is not well formed.
QStringList textsIn(const QByteArray& svg) {
  QStringList texts;
  QXmlStreamReader xml(svg);
  while (!xml.atEnd())
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
      texts += xml.readElementText();
  return xml.hasError() ? QStringList() : texts;
}

QStringList drawn(const QByteArray& source, const QStringList& options) {
  return textsIn(runPasslens(QStringList{"export", "-", "--format", "svg"} + options, source).out);
}

} // namespace

TEST(GraphExport, AnOverviewFoldsRepeatedLayersOrElseNamedScopes) {
  const auto modelOf = [](bool isNamed) {
    QString arguments = "%v0: tensor<4xf32>";
    QString body;
    for (int op = 0; op < 40; ++op) {
      arguments += QString(", %w%1: tensor<4xf32>").arg(op);
      body +=
          QString("%v%1 = arith.%2 %v%3, %w%3 : tensor<4xf32>")
              .arg(op + 1)
              .arg(std::array{"addf", "mulf", "subf", "divf"}[op % 4])
              .arg(op) +
          (isNamed ? QString(R"( loc("net/%1/op%2"))").arg(op < 8 ? "stem" : "head").arg(op) : "") +
          '\n';
    }
    return ("func.func @f(" + arguments + ") -> tensor<4xf32> {\n" + body +
            "return %v40 : tensor<4xf32>\n}")
        .toUtf8();
  };
  const QStringList options{"--at", "0", "--overview"};
  EXPECT_THAT(drawn(modelOf(false), options),
              AllOf(Contains("10 × layer"), Contains("4 ops each"), Not(Contains("arith.addf")),
                    Not(Contains("%arg7"))));
  EXPECT_THAT(drawn(modelOf(true), options), AllOf(Contains("net/stem"), Contains("8 ops"),
                                                   Contains("net/head"), Contains("32 ops")));
  EXPECT_THAT(drawn(modelOf(false), {"--at", "0"}), Contains("arith.addf"));
}

TEST(GraphExport, ShowsTellingAttributesAndTheGhostsOfRemovedOps) {
  EXPECT_THAT(drawn(example("decomposition"), {"--at", "0"}), Contains("stride 2, 2"));
  const QStringList step{"--pipeline", "tosa-optional-decompositions"};
  EXPECT_THAT(drawn(example("decomposition"), step), Not(Contains("tosa.transpose_conv2d")));
  EXPECT_THAT(drawn(example("decomposition"), step + QStringList{"--colour", "change"}),
              Contains("tosa.transpose_conv2d"));
}

TEST(GraphExport, HasEveryOpButConstantsAndTheTypesOfEdges) {
  EXPECT_THAT(drawn(example("decomposition"), {"--at", "0"}),
              AllOf(Contains("tosa.transpose_conv2d"), Contains("1x17x17x2 f32"),
                    Contains("input_zp = 0 : f32"), Contains("@main"),
                    Not(Contains("tosa.const"))));
  EXPECT_THAT(drawn(example("lowering"), {"--at", "lowering"}),
              AllOf(Contains("math.exp"), Contains("linalg.yield")));
}

TEST(GraphExport, LoweredOpsCanBeFoldedAndGroupedByTheirSource) {
  EXPECT_THAT(drawn(example("lowering"), {"--fold"}),
              AllOf(Contains("linalg.generic"), Not(Contains("linalg.yield"))));
  EXPECT_THAT(drawn(example("lowering"), {"--group-by-source"}),
              AllOf(Contains("tosa.reduce_max"), Not(Contains("linalg.generic"))));
}

TEST(GraphExport, AnOpWithFindingsHasABadge) {
  EXPECT_THAT(drawn(example("validation"), {"--at", "0"}), AllOf(Contains("!"), Contains("2")));
  EXPECT_THAT(drawn(example("validation"), {"--at", "0", "--level", "none"}), Not(Contains("!")));
}

TEST(GraphExport, UsersTextStaysText) {
  const QByteArray source = R"(func.func private @"</text><b>&amp;\22\\N\01%1"())";
  const QString label = "@</text><b>&amp;\"\\N\uFFFD%1";
  EXPECT_THAT(drawn(source, {"--at", "0"}), Contains(label));
  const Outcome dot = runPasslens({"export", "-", "--at", "0", "--format", "dot"}, source);
  EXPECT_THAT(textsIn(runProgram("dot", {"-Tsvg"}, dot.out).out), Contains(label));
}

TEST(GraphExport, APngIsAsLargeAsTheSvgAtTwiceTheScale) {
  const Outcome png = runPasslens({"export", "-", "--format", "png"}, example("lowering"));
  EXPECT_EQ(png.err, "");
  ASSERT_TRUE(png.out.startsWith("\x89PNG"));
  QXmlStreamReader svg(runPasslens({"export", "-", "--format", "svg"}, example("lowering")).out);
  svg.readNextStartElement();
  EXPECT_NEAR(qFromBigEndian<quint32>(png.out.constData() + 16),
              2 * svg.attributes().value("width").toDouble(), 1);
}

TEST(TraceCommand, GoesForwardAndBack) {
  const QByteArray source = knownCase("tanh_then_exp");
  const QByteArrayList lowered =
      runPasslens({"export", "-", "--at", "lowering"}, source).out.split('\n');
  QStringList names;
  for (const QJsonValue op :
       runPasslens({"trace", "-", "--json", "--line", "3", "--at", "lowering"}, source)
           .json("ops")
           .toArray()) {
    names += op["name"].toString();
    EXPECT_THAT(lowered[op["line"].toInt() - 1], Has(names.last().toUtf8()));
    EXPECT_TRUE(runPasslens({"trace", "-", "--json", "--back", "--line",
                             QString::number(op["line"].toInt()), "--at", "lowering"},
                            source)
                    .json("ops")
                    .toArray()
                    .contains(QJsonObject{{"name", "tosa.exp"}, {"line", 3}}));
  }
  EXPECT_THAT(names, ElementsAre("tensor.empty", "linalg.generic", "math.exp", "linalg.yield"));
}

TEST(TraceCommand, ALineWithoutAnOpIsAWrongRequest) {
  const Outcome outcome = runPasslens({"trace", "-", "--line", "1"}, example("lowering"));
  EXPECT_EQ(outcome.exitCode, 2);
  EXPECT_THAT(outcome.err, Has("no op starts on line 1"));
}

} // namespace passlens::test
