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
  void cleanup() { tabs.reset(); }

  void intoStepsThroughRewritesWithTheSelection() {
    open(knownCase("tanh_then_exp"));
    bench().timeline().goTo(at("tosa-to-linalg"));
    bench().timeline().selection().pick({.source = {3, 0}});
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
    QVERIFY(irShows("tosa-to-linalg"));
    QVERIFY(eventually([&] { return selectedLine().contains("linalg.generic"); }));
  }

  void resultsStayThoseOfThePassWhileItIsEntered() {
    open(knownCase("tanh_then_exp"));
    bench().passes().goTo(at("tosa-to-linalg"));
    press("Ctrl+R");
    QVERIFY(eventually([&] { return views().results->shown() != nullptr; }));
    press("Alt+I");
    QVERIFY(eventually([&] { return bench().timelines().isInsidePass(); }));
    QVERIFY(bench().timeline().steps().size() < at("tosa-to-linalg").value);
    bench().results().run(at("tosa-to-linalg"));
    QVERIFY(eventually(
        [&] { return bench().results().activity().isEmpty() && views().results->shown(); }));
  }

  void anOpThatIsPickedInsideAPassStaysSelectedOutside() {
    open(knownCase("tanh_then_exp"));
    bench().timelines().enter(at("tosa-to-linalg"),
                              [](const RewriteList&) { return StepIndex{1}; });
    QVERIFY(irShowsRewrite(1));
    bench().timeline().selection().pick({.source = {3, 0}});
    QVERIFY(eventually([&] { return selectedLine().contains("tosa.exp"); }));
    press("Alt+O");
    QVERIFY(irShows("tosa-to-linalg"));
    QVERIFY(eventually([&] { return selectedLine().contains("linalg.generic"); }));
    QCOMPARE(bench().passes().selection().source().line, 3);
  }

  void twoTimelinesAreOpenAtOnce() {
    open(knownCase("tanh_then_exp"));
    Timeline other;
    IrView otherView(other);
    otherView.show();
    other.follow(Session::start({{"other.mlir", example("approximation")}}, {}));
    waitFor(other.session()->untilEnded());
    other.goTo(other.lastReachable());
    other.selection().pick({.source = {7, 0}});
    QVERIFY(eventually([&] { return otherView.title().endsWith("approximate-math"); }));
    QVERIFY(irShows(0) && textOf(views().ir->edit()).contains("tosa.tanh"));
    QVERIFY(!textOf(otherView.edit()).contains("tosa.") && !bench().passes().selection().source());
  }

  void bothSidesOfADiffStartAtTheChange() {
    open(example("decomposition"));
    bench().timelines().enter({2}, [](const RewriteList&) { return StepIndex{2}; });
    QVERIFY(irShowsRewrite(2));
    press("Ctrl+2");
    QVERIFY(eventually([&] { return views().diff->isUpToDate(); }));
    const SideBySide& sides = views().diff->sides();
    const int row = sides.diff()->openingRow();
    QVERIFY(row > 1);
    for (const Side side : bothSides)
      QVERIFY(sides.editOn(side)->cursorLine() == row && sides.editOn(side)->rowOf(row));
  }

  void whyAResizeWasNotLowered() {
    open(knownCase("resize_dynamic"));
    QVERIFY(click("Show"));
    QVERIFY(irShows("tosa-to-linalg"));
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
    QVERIFY(eventually([&] { return bench().timelines().currentRewrite() != nullptr; }));
    QCOMPARE(bench().passes().current(), at("approximate-math"));
    QCOMPARE(bench().timelines().currentRewrite()->opName, "math.exp");
    chooseBreakpoint(1, "math.exp");
    press("Shift+F6");
    QVERIFY(eventually([&] {
      return bench().timelines().isInsidePass() && bench().passes().current().value == 11;
    }));
    QCOMPARE(bench().timelines().currentRewrite()->opName, "tosa.exp");
    chooseBreakpoint(2, "tosa.tanh");
    press("Shift+F6");
    QCOMPARE(bench().timelines().currentRewrite()->opName, "tosa.tanh");
    chooseBreakpoint(4, "");
    press("F6");
    QVERIFY(notice("breakpoint").startsWith("Nothing after"));
    bench().passes().goTo({});
    bench().timeline().selection().pick({.source = {3, 0}});
    QVERIFY(
        eventually([&] { return bench().timeline().selection().history().horizon.value == 17; }));
    chooseBreakpoint(3, "");
    press("F6");
    QVERIFY(eventually([&] {
      return bench().timelines().currentRewrite() &&
             bench().timelines().currentRewrite()->opName == "tosa.exp";
    }));
  }

  void withoutTheBlamedRewriteTheResultIsRight() {
    open(knownCase("poly_cbrt"));
    press("Ctrl+I, E");
    press("Ctrl+B");
    QVERIFY(click("Show the rewrite"));
    QVERIFY(eventually([&] { return bench().timelines().currentRewrite() != nullptr; }));
    QVERIFY(bench().timelines().currentRewrite()->pattern.contains("Cbrt"));
    QVERIFY(click("Without this rewrite"));
    QVERIFY(notice("disabled patterns").contains("math.cbrt of line 2"));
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
