#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <QComboBox>

namespace passlens::test {

class FormatsTest : public WindowTest {
  Q_OBJECT

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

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

  void aLogIsATreeThatOneFunctionAndARankingNarrow() {
    open(runMlirOpt({"--mlir-print-ir-after-all", "--mlir-disable-threading", "-p",
                     "builtin.module(cse,func.func(cse,tosa-to-linalg),one-shot-bufferize,convert-"
                     "linalg-to-loops)"},
                    knownCase("two_functions"))
             .err);
    TimelineView& tree = *views().timeline;
    QTreeWidgetItem* lowering = tree.itemOf({3})->parent();
    QCOMPARE(lowering->text(TimelineView::PassColumn), "tosa-to-linalg");
    QCOMPARE(lowering->child(1)->text(TimelineView::PassColumn), "5  @main");
    QVERIFY(!lowering->isExpanded() && !lowering->isHidden());
    QVERIFY(tree.itemOf({2})->parent()->isHidden());

    press("Ctrl+Shift+J");
    QVERIFY(eventually([&] { return views().function->count() == 3; }));
    views().function->hidePopup();
    QTest::keyClick(views().function, Qt::Key_End);
    QCOMPARE(bench().timeline().function(), "@main");
    press("Ctrl+K, R");
    QVERIFY(eventually([&] { return tree.itemOf({7}) && !tree.itemOf({3}); }));
    QCOMPARE(tree.topLevelItem(0), tree.itemOf({7}));
    bench().timeline().goTo({7});
    QVERIFY(eventually([&] { return textOf(views().ir->edit()).contains("scf.for"); }));
    QVERIFY(textOf(views().ir->edit()).startsWith("func.func @main"));
    QVERIFY(!textOf(views().ir->edit()).contains("func.func private"));
  }

  void textIsFoundInTheStepsAndAnOpShowsItsLineOfCode() {
    const QString python = scratch->write("net.py", "import torch\ny = torch.tanh(x)\n");
    open(runMlirOpt({"--mlir-print-ir-after-all", "--mlir-print-debuginfo", "-p",
                     "builtin.module(cse,func.func(tosa-to-linalg))"},
                    "func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {\n%0 = tosa.tanh %x : "
                    "(tensor<4xf32>) -> tensor<4xf32> loc(\"" +
                        python.toUtf8() + "\":2:5)\nreturn %0 : tensor<4xf32>\n}")
             .err);
    press("Ctrl+J");
    QTest::keyClicks(named<QLineEdit>("Op or pass to find"), "iterator_types\r");
    QVERIFY(eventually([&] { return views().finder->answer().contains("step 2"); }));
    QVERIFY(eventually([&] {
      const auto* facts = named<QTreeWidget>("Facts of the op");
      return facts && !facts->findItems("y = torch.tanh(x)", Qt::MatchExactly).isEmpty();
    }));
  }

  void aKeptRunIsComparedWithAnotherLog() {
    const QByteArray log = runMlirOpt({"--mlir-print-ir-after-all", "-p",
                                       "builtin.module(cse,func.func(tosa-to-linalg),cse)"},
                                      knownCase("tanh_then_exp"))
                               .err;
    open(log);
    press("Ctrl+K, K");
    open(QByteArray(log).replace("math.exp", "math.exp2"));
    press("Ctrl+M");
    QVERIFY(eventually(
        [&] { return views().compare->summary().contains("first differs at A's step 2"); }));
    QVERIFY(eventually([&] {
      return textOf(views().compare->sides().editOn(Side::After)).contains("math.exp2");
    }));
    QVERIFY(!textOf(views().compare->sides().editOn(Side::Before)).contains("math.exp2"));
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
