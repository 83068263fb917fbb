#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <csignal>

namespace passlens::test {

class FaultsTest : public WindowTest {
  Q_OBJECT

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void aCrashKeepsEarlierStepsAndOneClickWritesAReproducer() {
    open(knownCase("slice_resource"));
    QVERIFY(notice("run").startsWith("Step 2: tosa-optional-decompositions crashed with SIG"));
    QCOMPARE(views().timeline->itemOf({2})->text(TimelineView::ChangeColumn), "crashed");
    QVERIFY(click("Show backtrace"));
    QVERIFY(views().output->text().contains("SliceOp::fold"));
    press("Alt+Left");
    QVERIFY(irShows(1));

    QVERIFY(click("Write reproducer"));
    QVERIFY(eventually([&] { return notice("export").startsWith("Wrote a reproducer"); }));
    QCOMPARE(runMlirOpt({scratch->filePath("model-reproducer.mlir"), "--run-reproducer"}).exitCode,
             -1);
  }

  void stepsAreReadDuringAHangWhichCanBeStopped() {
    window->files().open(scratch->write("hang.mlir", knownCase("hang_dead_loop")));
    QVERIFY(eventually([&] { return bench().timeline().steps().size() == 3; }));
    QCOMPARE(views().timeline->itemOf({3})->text(TimelineView::ChangeColumn), "running");
    press("Alt+Right");
    QVERIFY(irShows(1));
    QVERIFY(click("Stop"));
    QCOMPARE(notice("run"), "The run was stopped.");
    press("Alt+Right");
    QVERIFY(irShows(2));
  }

  void editsSurviveAKilledEngine() {
    open(example("lowering"));
    press("Ctrl+3");
    type("// mine ");
    press("F5");
    QVERIFY(runEnds());
    QCOMPARE(kill(bench().timeline().session()->engineProcessId(), SIGKILL), 0);
    press("Ctrl+1");
    press("Alt+End");
    QVERIFY(irShows("approximate-math"));
    QVERIFY(bench().document().source().bytes.startsWith("// mine "));
  }

  void aFailedPassShowsItsIrWithTheErrorInPlaceAndItsDiff() {
    open(knownCase("rescale_i64"));
    QVERIFY(click("Show"));
    QVERIFY(irShows("tosa-to-linalg"));
    const CodeEdit* edit = views().ir->edit();
    QVERIFY(edit->text(edit->cursorLine() - 1).contains("\"linalg.yield\""));
    QVERIFY(edit->annotation(edit->cursorLine() - 1).contains("type of yield operand"));
    press("Ctrl+2");
    QVERIFY(eventually([&] { return views().diff->showsContent(); }));
    QVERIFY(textOf(views().diff->sides().editOn(Side::After)).contains("tosa.apply_scale"));
  }

  void aParseErrorShowsAtItsLineAndColumn() {
    open("func.func @f() {\n  retrn\n}\n");
    const CodeEdit* edit = views().source->edit();
    QVERIFY(edit->isVisible());
    QCOMPARE(edit->cursorOffset(), 19);
    QVERIFY(edit->annotation(1).contains("'retrn' is unknown"));
  }

  void aFileThatDoesNotVerifyOpensAtItsError() {
    open(knownCase("ranks_differ"));
    QVERIFY(irShows(0));
    const CodeEdit* edit = views().ir->edit();
    QVERIFY(eventually([&] {
      return edit->annotation(edit->cursorLine() - 1).simplified().contains("matching ranks");
    }));
  }

  void anEmptyBinaryOrMissingFileGetsItsCause() {
    open("");
    QVERIFY(notice("run").contains("the file is empty"));
    open(QByteArray("\1\0\2", 3));
    QVERIFY(notice("run").contains("binary file"));
    window->files().open(scratch->filePath("absent.mlir"));
    QVERIFY(notice("file").contains("No such file"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::FaultsTest)
#include "faults_test.moc"
