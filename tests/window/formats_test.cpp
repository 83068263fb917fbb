#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <QComboBox>

namespace passlens::test {

class FormatsTest : public WindowTest {
  Q_OBJECT

private slots:
  void init() { startWindow(); }
  void cleanup() { window.reset(); }

  void oneClickUpgradesThisFileOnly() {
    open(knownCase("ranks_differ"));
    QVERIFY(click("Upgrade"));
    QVERIFY(runEnds());
    QVERIFY(notice("upgrade").contains("ranks made equal (1)"));
    QCOMPARE(notice("run"), "");
    open(knownCase("ranks_differ") + '\n');
    QVERIFY(notice("run").contains("does not verify"));
  }

  void anUnknownDialectHasItsTextGraphAndError() {
    open("func.func @main(%x: f32) -> f32 {\n  %y = demo.twice %x : f32\n  return %y : f32\n}\n");
    QVERIFY(notice("kind").contains("passes are off"));
    QVERIFY(irShows(0));
    QVERIFY(views().ir->edit()->annotation(1).contains("Dialect `demo' not found"));
    QVERIFY(eventually([&] { return views().graph->showsContent(); }));
    bench().settings().setLoadOptions({.dialectPlugins = {DEMO_PLUGIN}});
    QVERIFY(runEnds());
    QCOMPARE(notice("kind"), "");
    QCOMPARE(bench().timeline().steps().size(), 18);
  }

  void aLogIsATimelineWithDiffs() {
    open(runMlirOpt({"--mlir-print-ir-after-all", "-p", "builtin.module(cse,any(tosa-to-linalg))"},
                    knownCase("tanh_then_exp"))
             .err);
    QCOMPARE(views().timeline->itemOf({2})->text(TimelineView::PassColumn), "2  tosa-to-linalg");
    press("Alt+End");
    press("Ctrl+2");
    QVERIFY(eventually(
        [&] { return textOf(views().diff->sides().editOn(Side::After)).contains("math.tanh"); }));
    QVERIFY(textOf(views().diff->sides().editOn(Side::Before)).contains("tosa.tanh"));
  }

  void aTestFileOffersItsPartsAndItsPasses() {
    open("// RUN: mlir-opt %s --cse\n" + knownCase("ranks_differ") + "// -----\n" +
         knownCase("tanh_then_exp"));
    QVERIFY(eventually([&] { return named<QComboBox>("Part") != nullptr; }));
    QTest::keyClick(named<QComboBox>("Part"), Qt::Key_End);
    QVERIFY(click("Use them"));
    QVERIFY(runEnds());
    QCOMPARE(bench().timeline().steps().size(), 2);
    QCOMPARE(notice("run"), "");
  }

  void aReproducersPipelineLastsAsLongAsTheFile() {
    const QString path = scratch->filePath("crash.mlir");
    runPasslens({"step", "-", "--reproducer", path}, knownCase("rescale_i64"));
    open(contentOf(path));
    QVERIFY(notice("run").startsWith("Step 1 · tosa-to-linalg failed"));
    open(example("lowering"));
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::FormatsTest)
#include "formats_test.moc"
