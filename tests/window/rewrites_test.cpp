#include "tests/window/window_test.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QListWidget>

namespace passlens::test {

class RewritesTest : public WindowTest {
  Q_OBJECT

  bool irShowsRewrite(int rewrite) const {
    return eventually([&] {
      return views().ir->showsContent() &&
             views().ir->title().startsWith(QString("Rewrite %1 ").arg(rewrite));
    });
  }
  QString selectedLine() const {
    return views().ir->edit()->text(views().ir->edit()->cursorLine() - 1);
  }
  void chooseBreakpoint(int kind, const QString& name) const {
    press("Alt+4");
    named<QComboBox>("Kind of breakpoint")->setCurrentIndex(kind);
    named<QComboBox>("Breakpoint")->setEditText(name);
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { window.reset(); }

  void intoStepsThroughRewritesWithTheSelection() {
    open(knownCase("tanh_then_exp"));
    bench().goTo({11});
    bench().selection().pick({.source = {3, 0}});
    QVERIFY(eventually([&] { return selectedLine().contains("linalg.generic"); }));
    press("Alt+I");
    QVERIFY(irShowsRewrite(1));
    const QAbstractItemModelTester tester(named<QTreeView>("Rewrites")->model());
    QVERIFY(textOf(views().ir->edit()).contains("math.tanh") &&
            !textOf(views().ir->edit()).contains("tosa.tanh"));
    QVERIFY(eventually([&] { return selectedLine().contains("tosa.exp"); }));
    press("Alt+Right");
    QVERIFY(irShowsRewrite(2));
    QVERIFY(eventually([&] { return selectedLine().contains("linalg.generic"); }));
    press("Alt+O");
    QVERIFY(irShows(11));
    QVERIFY(eventually([&] { return selectedLine().contains("linalg.generic"); }));
  }

  void bothSidesOfADiffStartAtTheChange() {
    open(example("decomposition"));
    bench().enter({2}, [](const RewriteList&) { return StepIndex{2}; });
    QVERIFY(irShowsRewrite(2));
    press("Ctrl+2");
    QVERIFY(eventually(
        [&] { return views().diff->sides().editOn(Side::After)->firstVisibleLine() > 0; }));
    QCOMPARE(views().diff->sides().editOn(Side::Before)->firstVisibleLine(),
             views().diff->sides().editOn(Side::After)->firstVisibleLine());
  }

  void whyAResizeWasNotLowered() {
    open(knownCase("resize_dynamic"));
    QVERIFY(click("Show"));
    QVERIFY(irShows(11));
    const CodeEdit* edit = views().ir->edit();
    QVERIFY(
        eventually([&] { return edit->annotation(edit->cursorLine() - 1).count("note: ") == 3; }));
    press("Ctrl+9");
    QVERIFY(
        eventually([&] { return named<QListWidget>("Patterns that did not apply") != nullptr; }));
    QCOMPARE(named<QListWidget>("Patterns that did not apply")->count(), 3);
  }

  void breakpointsRunForwardAndBackAcrossPasses() {
    open(knownCase("tanh_then_exp"));
    chooseBreakpoint(0, "expapprox");
    press("F6");
    QVERIFY(eventually([&] { return bench().currentRewrite() != nullptr; }));
    QCOMPARE(bench().currentPass().value, 17);
    QCOMPARE(bench().currentRewrite()->opName, "math.exp");
    chooseBreakpoint(1, "math.exp");
    press("Shift+F6");
    QVERIFY(eventually([&] { return bench().isInside() && bench().currentPass().value == 11; }));
    QCOMPARE(bench().currentRewrite()->opName, "tosa.exp");
    chooseBreakpoint(2, "tosa.tanh");
    press("Shift+F6");
    QCOMPARE(bench().currentRewrite()->opName, "tosa.tanh");
    chooseBreakpoint(4, "");
    press("F6");
    QVERIFY(notice("breakpoint").startsWith("Nothing after"));
    bench().goToPass({});
    bench().selection().pick({.source = {3, 0}});
    QVERIFY(eventually([&] { return bench().selection().history().horizon.value == 17; }));
    chooseBreakpoint(3, "");
    press("F6");
    QVERIFY(eventually([&] {
      return bench().currentRewrite() && bench().currentRewrite()->opName == "tosa.exp";
    }));
  }

  void withoutTheBlamedRewriteTheResultIsRight() {
    open(knownCase("poly_cbrt"));
    press("Ctrl+I, E");
    press("Ctrl+B");
    QVERIFY(click("Show the rewrite"));
    QVERIFY(eventually([&] { return bench().currentRewrite() != nullptr; }));
    QVERIFY(bench().currentRewrite()->pattern.contains("Cbrt"));
    QVERIFY(click("Without this rewrite"));
    QVERIFY(notice("omissions").contains("math.cbrt of line 2"));
    QVERIFY(runEnds());
    press("Ctrl+B");
    QVERIFY(eventually([&] { return notice("verdict").contains("agrees"); }));
  }

  void aCrashBecomesABugReport() {
    open(knownCase("slice_resource"));
    QVERIFY(notice("run").contains("in fold of tosa.slice"));
    QVERIFY(click("Reduce"));
    QVERIFY(click("Copy bug report"));
    QVERIFY(QApplication::clipboard()->text().contains("SliceOp::fold"));
    QVERIFY(click("Open it"));
    QVERIFY(runEnds());
    QCOMPARE(bench().document().fileName(), "model-reduced.mlir");
    QVERIFY(notice("run").contains("crashed"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::RewritesTest)
#include "rewrites_test.moc"
