#include "app/window/settings.h"
#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QMimeData>
#include <QScrollBar>

namespace passlens::test {

class SteppingTest : public WindowTest {
  Q_OBJECT

  bool says(const QString& text) const {
    return std::ranges::any_of(window->findChildren<QLabel*>(), [&](const QLabel* label) {
      return label->isVisible() && label->text() == text;
    });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void anExampleOpensFromTheWelcomePageAndStepsFromFirstToLast() {
    QVERIFY(click("Lowering"));
    QVERIFY(runEnds());
    for (int step = 0; step <= 17; ++step) {
      QVERIFY(irShows(step));
      QCOMPARE(textOf(views().ir->edit()).contains("tosa.exp"), step < 11);
      press("Alt+Right");
    }
    QVERIFY(click("First step"));
    QVERIFY(irShows(0));
    press("Alt+End");
    press("Alt+Left");
    QVERIFY(irShows("cse"));
  }

  void aClickInTheTimelineGoesToItsStep() {
    open(example("decomposition"));
    TimelineView* timeline = views().timeline;
    QCOMPARE(timeline->itemOf({2})->text(TimelineView::ChangeColumn), "+23");
    QTest::mouseClick(timeline->viewport(), Qt::LeftButton, {},
                      timeline->visualItemRect(timeline->itemOf({2})).center());
    QVERIFY(irShows(2));
  }

  void hiddenStepsAreSteppedOver() {
    open(example("lowering"));
    press("Ctrl+H");
    QVERIFY(views().timeline->itemOf({3})->isHidden());
    press("Alt+Right");
    QVERIFY(irShows("tosa-to-linalg"));
  }

  void everyViolationShowsInPlaceAndTheTargetChecksAgain() {
    const QAbstractItemModelTester tester(views().problems->list()->model());
    open(knownCase("levels"));
    QVERIFY(irShows(0));
    const auto messagesIn = [](const CodeEdit* edit) {
      qsizetype count = 0;
      for (int line = 0; line < edit->lines(); ++line)
        count += edit->annotation(line).count(", over MAX_");
      return count;
    };
    QCOMPARE(bench().timeline().problems().size(), 20);
    QCOMPARE(messagesIn(views().ir->edit()), 20);
    press("Ctrl+3");
    QCOMPARE(messagesIn(views().source->edit()), 20);
    QVERIFY(views().source->edit()->markersAtLine(1) & 1 << CodeEdit::ErrorSign);
    for (const int line : {2, 2, 6}) {
      press("F8");
      QCOMPARE(views().source->edit()->cursorLine(), line);
    }

    QTest::keyClick(named<QComboBox>("TOSA level"), Qt::Key_Down);
    QVERIFY(eventually([&] { return bench().timeline().problems().isEmpty(); }));
    QCOMPARE(messagesIn(views().source->edit()), 0);
    QCOMPARE(bench().timeline().step({1})->status, StepStatus::Ok);
  }

  void problemsGoByCauseAndAButtonAddsWhatTheTargetLacks() {
    const QAbstractItemModel* model = views().problems->list()->model();
    const QAbstractItemModelTester tester(views().problems->list()->model());
    open(R"(func.func @f(%i: tensor<2xi64>, %r: tensor<1x1x1x1x1x1x1xf32>) {
      %0 = tosa.add %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
      %1 = tosa.abs %r : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
      %2 = tosa.sub %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
      return })");
    press("Alt+1");
    const auto rows = [&] {
      QStringList texts;
      for (int row = 0; row < model->rowCount(); ++row)
        texts += model->index(row, ProblemsModel::LineColumn).data().toString() + ' ' +
                 model->index(row, ProblemsModel::MessageColumn).data().toString();
      return texts.join("; ");
    };
    const QString rank = "3 rank is 7, over MAX_RANK 6";
    QVERIFY(
        eventually([&] { return rows() == "2 × the target lacks the int64 extension; " + rank; }));
    auto* words = named<QLineEdit>("Filter problems");
    QTest::keyClicks(words, "INT64 sub");
    QCOMPARE(rows(), "4 requires [int64] but not enabled in target");
    words->clear();
    auto* kinds = named<QComboBox>("Kind of problem");
    QTest::keyClick(kinds, Qt::Key_End);
    QCOMPARE(rows(), rank);
    QTest::keyClick(kinds, Qt::Key_Home);

    QTest::mouseClick(named<QPushButton>("Add to the target"), Qt::LeftButton);
    QVERIFY(eventually([&] { return rows() == rank; }));
    QVERIFY(bench().targetCheck().target().extensions.contains("int64"));
    bench().settings().setTarget({});
  }

  void searchDefinitionAndUsesMoveTheCursor() {
    open(example("lowering"));
    QVERIFY(irShows(0));
    const CodeEdit* edit = views().ir->edit();
    press("Ctrl+F");
    type("%3 {axis");
    press("Escape");
    QCOMPARE(edit->cursorLine(), 7);
    press("Left");
    press("F12");
    QCOMPARE(edit->cursorLine(), 6);
    press("Shift+F12");
    QCOMPARE(named<QListWidget>("Uses")->count(), 2);
    press("Down");
    QCOMPARE(edit->cursorLine(), 9);
  }

  void everyLineStaysOnShowWhileTheNextStepIsMadeReady() {
    open(example("decomposition"));
    views().ir->setFoldsConstants(false);
    views().diff->sides().setCollapses(false);
    views().diff->sides().setWraps(false);
    const auto staysWhole = [](const CodeEdit* edit) {
      QTest::qWait(300);
      return edit->lines() > 5 && edit->SendScintilla(CodeEdit::SCI_DOCLINEFROMVISIBLE, 5) == 5;
    };
    bench().timeline().goTo({2});
    QVERIFY(irShows(2));
    QVERIFY(staysWhole(views().ir->edit()));
    press("Ctrl+2");
    QVERIFY(eventually([&] { return views().diff->isUpToDate(); }));
    QVERIFY(staysWhole(views().diff->edit()));
  }

  void regionsFold() {
    open(example("lowering"));
    press("Alt+End");
    QVERIFY(irShows("approximate-math"));
    const auto showsEveryLine = [edit = views().ir->edit()] {
      return edit->SendScintilla(CodeEdit::SCI_GETALLLINESVISIBLE) != 0;
    };
    press("Ctrl+Alt+[");
    QVERIFY(!showsEveryLine());
    press("Ctrl+Alt+]");
    QVERIFY(showsEveryLine());
  }

  void theDiffComparesWithThePreviousStepOrAnyOther() {
    open(knownCase("tanh_then_exp"));
    press("Ctrl+2");
    bench().timeline().goTo(at("tosa-to-linalg").next());
    QVERIFY(eventually([&] { return views().diff->sides().summary() == "No change"; }));
    named<QComboBox>("Compare with")->setCurrentIndex(1);
    QVERIFY(eventually([&] { return views().diff->sides().summary().endsWith("−2 lines"); }));
    QVERIFY(textOf(views().diff->sides().editOn(Side::Before)).contains("tosa.tanh"));
    QVERIFY(textOf(views().diff->sides().editOn(Side::After)).contains("math.tanh"));
  }

  void aSearchFollowsTheTextFromStepToStep() {
    open(example("lowering"));
    QVERIFY(irShows(0));
    press("Ctrl+F");
    type("math.exp");
    QVERIFY(says("Not found"));
    bench().timeline().goTo(at("tosa-to-linalg"));
    QVERIFY(irShows("tosa-to-linalg"));
    QVERIFY(says("1 found"));
  }

  void aLongTextIsSearchedWhole() {
    // The first match lies across two slices, and its end could pass for the start of another.
    const QByteArray filler = "//" + QByteArray(61, '-') + '\n';
    const QByteArray slice = filler.repeated(FindBar::sliceBytes / filler.size());
    open(slice.chopped(2) + "QZqzqz\n" + slice + "// qzqz\n" + example("lowering"));
    press("Ctrl+3");
    QVERIFY(eventually([&] { return views().source->showsContent(); }));
    press("Ctrl+Home");
    press("Ctrl+F");
    type("qzqz");
    QVERIFY(eventually([&] { return says("1 of 2"); }));
    QCOMPARE(views().source->edit()->selectedText(), "QZqz");
    press("F3");
    QVERIFY(says("2 of 2"));
    QCOMPARE(views().source->edit()->selectedText(), "qzqz");
  }

  void bothSidesOfADiffMoveWithKeysAndSearches() {
    open(example("lowering"));
    press("Ctrl+2");
    bench().timeline().goTo(at("tosa-to-linalg"));
    const SideBySide& sides = views().diff->sides();
    QVERIFY(eventually([&] {
      return views().diff->isUpToDate() && views().diff->title().endsWith("tosa-to-linalg");
    }));
    const auto bothAre = [&](const auto& holds) {
      return eventually([&] {
        const auto place = sides.editOn(Side::After)->scrollPlace();
        return holds(place) && place == sides.editOn(Side::Before)->scrollPlace() &&
               sides.diff()->texts.isDecorated[place.row];
      });
    };
    sides.editOn(Side::After)->setFocus();
    press("Ctrl+End");
    QVERIFY(bothAre([](auto place) { return place.row > 10; }));
    press("Ctrl+Home");
    QVERIFY(bothAre([](auto place) { return place == DiffEdit::ScrollPlace(); }));
    press("Alt+Shift+Z");
    sides.editOn(Side::After)->viewport()->repaint();
    QVERIFY(eventually(
        [&] { return sides.editOn(Side::After)->horizontalScrollBar()->maximum() > 0; }));
    QCoreApplication::processEvents();
    press("Ctrl+F");
    type("iterator_types");
    QVERIFY(bothAre([](auto place) { return place.pixelsLeft > 0; }));
  }

  void aLongDiffShowsItsRowsAtOnceAndKeepsItsPlaceWhenTheRestComes() {
    QByteArray source = "func.func @f(%x: f32) -> f32 {\n";
    for (int op = 0; op < 30'000; ++op)
      source += "%r" + QByteArray::number(op) + " = arith.addf %x, %x : f32\n";
    bench().settings().setPipeline(*parsePipeline("cse"));
    open(source + "return %r29999 : f32 }");
    bench().timeline().goTo({1});
    press("Ctrl+2");
    SideBySide& sides = views().diff->sides();
    // The rest is not asked for until a while after this.
    while (!sides.diff())
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QVERIFY(!sides.diff()->texts.areWhole());
    CodeEdit* edit = sides.editOn(Side::Before);
    sides.moveToRow(15'003, 5);
    edit->setSelection(15'002, 4, 15'003, 9);
    edit->markSelectedLines({15'003});
    const auto view = [&] {
      const long op = edit->positionFromLineIndex(15'002, 14);
      return QStringList{QString::number(edit->firstVisibleLine()),
                         QString::number(sides.editOn(Side::After)->firstVisibleLine()),
                         QString::number(edit->markersAtLine(15'002)),
                         QString::number(edit->SendScintilla(CodeEdit::SCI_GETSTYLEAT, op)),
                         edit->selectedText()};
    };
    const QStringList atFirst = view();
    QCOMPARE(atFirst.last(), "%15000 = arith.addf %arg0, %arg0 : f32\n    %1500");
    QVERIFY(atFirst[3] != "0");
    QVERIFY(eventually([&] { return sides.diff()->texts.areWhole(); }));
    QCOMPARE(view(), atFirst);
    QCOMPARE(textOf(edit).count("arith.addf"), 30'000);
  }

  void theExportDialogWritesTheCurrentStep() {
    const QString model = open(example("decomposition"));
    bench().timeline().goTo({2});
    press("Ctrl+E");
    QVERIFY(eventually([&] { return named<QLineEdit>("Destination"); }));
    QTest::keyClick(named<QLineEdit>("Destination"), Qt::Key_Return);
    QVERIFY(eventually([&] { return notice("export").startsWith("Exported step 2"); }));
    QCOMPARE(contentOf(scratch->filePath("model-02-tosa-optional-decompositions.mlir")),
             runMlirOpt({model, "--tosa-optional-decompositions"}).out);
  }

  void aDroppedFileOpensAndIsThenARecentOne() {
    const QString path = scratch->write("<b>a & b.mlir", example("lowering"));
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
    QDropEvent drop({}, Qt::CopyAction, &data, {}, {});
    QApplication::sendEvent(window, &enter);
    QApplication::sendEvent(window, &drop);
    QVERIFY(irShows(0));

    restartWindow();
    QVERIFY(click("<b>a & b.mlir"));
    QCOMPARE(bench().document().path(), path);
  }

  void settingsOfVersionOneAreRead() {
    QVERIFY(QDir(scratch->path()).mkdir("passlens"));
    scratch->write("passlens/passlens.conf",
                   "[General]\nrecentFiles=/a.mlir, /b.mlir\ntheme=dark\nversion=1\n");
    QCOMPARE(settings::recentFiles(), (QStringList{"/a.mlir", "/b.mlir"}));
    QCOMPARE(settings::themeChoice(), ThemeChoice::Dark);
  }

  void everyCommandHasKeysOfItsOwnAndIsInThePalette() {
    QSet<QKeySequence> taken;
    for (const QAction* command : window->commands().all()) {
      const bool isExample = command->objectName().startsWith(":/examples/");
      QVERIFY2(isExample || !command->shortcuts().isEmpty(), qPrintable(command->text()));
      for (const QKeySequence& keys : command->shortcuts()) {
        QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
        taken += keys;
      }
    }
    open(example("lowering"));
    press("Ctrl+Shift+P");
    QTest::keyClicks(named<QLineEdit>("Command"), "go last\r");
    QVERIFY(irShows("approximate-math"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::SteppingTest)
#include "stepping_test.moc"
