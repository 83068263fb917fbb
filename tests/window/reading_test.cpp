#include "tests/window/window_test.h"

#include <QClipboard>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenu>
#include <QToolTip>

namespace passlens::test {

class ReadingTest : public WindowTest {
  Q_OBJECT

  /// Lines 3 to 12 of its IR are constants, and 30 ops follow. cse removes the last but one.
  static QByteArray longModel() {
    QString text = "func.func @main(%v0: i64) -> (i64, i32, i32) {\n";
    for (int number = 0; number < 10; ++number)
      text += QString("%c%1 = arith.constant %1 : i64\n").arg(number);
    for (int number = 0; number < 30; ++number)
      text += QString("%v%1 = arith.addi %v%2, %c%3 : i64\n")
                  .arg(number + 1)
                  .arg(number)
                  .arg(number % 10);
    return (text + "%a = arith.trunci %v30 : i64 to i32\n%b = arith.trunci %v30 : i64 to i32\n"
                   "return %v30, %a, %b : i64, i32, i32\n}\nfunc.func private @other()\n")
        .toUtf8();
  }

  void openLongModel() {
    bench().settings().setPipeline(*parsePipeline("cse"));
    open(longModel());
    QVERIFY(irShows(0));
  }

  static bool shows(const CodeEdit* edit, int line) {
    return edit->SendScintilla(CodeEdit::SCI_GETLINEVISIBLE, line - 1) != 0;
  }

  static QPoint placeOf(const CodeEdit* edit, const QByteArray& text) {
    const long offset = textOf(edit).indexOf(text) + 1;
    return {static_cast<int>(edit->SendScintilla(CodeEdit::SCI_POINTXFROMPOSITION, 0UL, offset)),
            static_cast<int>(edit->SendScintilla(CodeEdit::SCI_POINTYFROMPOSITION, 0UL, offset)) +
                4};
  }

  bool hoverShows(const QByteArray& text, const QString& expected) const {
    QWidget* viewport = views().ir->edit()->viewport();
    const QPoint place = placeOf(views().ir->edit(), text);
    QHelpEvent help(QEvent::ToolTip, place, viewport->mapToGlobal(place));
    QApplication::sendEvent(viewport, &help);
    return eventually([&] { return QToolTip::text().contains(expected); });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void constantsAreFoldedUntilTheirLabelIsClicked() {
    openLongModel();
    CodeEdit* edit = views().ir->edit();
    QVERIFY(shows(edit, 3) && !shows(edit, 4) && !shows(edit, 12) && shows(edit, 13));
    QVERIFY(edit->annotation(2).contains("9 more constants"));
    QTest::mouseClick(edit->viewport(), Qt::LeftButton, {},
                      placeOf(edit, "%c0_i64") + QPoint(0, edit->textHeight(0)));
    QVERIFY(shows(edit, 4) && edit->annotation(2).isEmpty());
  }

  void hiddenTypesTakeNoRoomButAreCopied() {
    openLongModel();
    CodeEdit* edit = views().ir->edit();
    const int before = placeOf(edit, " {\n    %c0").x();
    press("Ctrl+K, Shift+T");
    QVERIFY(eventually([&] { return placeOf(edit, " {\n    %c0").x() < before - 100; }));
    edit->selectAll();
    edit->copy();
    QVERIFY(QApplication::clipboard()->text().contains("arith.constant 7 : i64"));
    restartWindow();
    QVERIFY(views().ir->edit()->hides(LinePart::Types));
  }

  void hoverDescribesOpsAndValues() {
    openLongModel();
    QVERIFY(hoverShows("arith.addi", "arith.addi</b>(lhs, rhs)"));
    QVERIFY(hoverShows("%0, %c1", "%0 : i64"));
    QVERIFY(QToolTip::text().contains("%0 = arith.addi %arg0, %c0_i64"));
  }

  void theDiffCollapsesAndOpensAtItsChangeInBothModes() {
    openLongModel();
    press("Alt+End");
    press("Ctrl+2");
    SideBySide& sides = views().diff->sides();
    QVERIFY(eventually([&] { return views().diff->isUpToDate(); }));
    const int row = sides.edit()->cursorLine();
    QVERIFY(sides.editOn(Side::Before)->lineText(row).find("trunci") != std::string_view::npos);
    for (const Side side : bothSides)
      QVERIFY(!shows(sides.editOn(side), 20) && shows(sides.editOn(side), row - 3));
    sides.editOn(Side::Before)->scrollTo(20);
    QVERIFY(shows(sides.editOn(Side::After), 20));

    press("Ctrl+K, U");
    QVERIFY(eventually([&] { return views().diff->isUpToDate(); }));
    QVERIFY(!sides.editOn(Side::Before)->isVisible());
    QCOMPARE(textOf(sides.edit()).count("trunci"), 2);
    QCOMPARE(textOf(sides.edit()).count("return"), 2);
  }

  void symbolsLinesAndVisitsLeadAround() {
    openLongModel();
    CodeEdit* edit = views().ir->edit();
    press("Ctrl+K, Shift+O");
    QTest::keyClicks(named<QLineEdit>("Command"), "other\r");
    QVERIFY(eventually([&] { return edit->cursorLine() == 47; }));
    QTest::qWait(20);
    window->commands()["go-to-line"]->trigger();
    window->findChild<QInputDialog*>()->setIntValue(6);
    window->findChild<QInputDialog*>()->accept();
    QVERIFY(edit->cursorLine() == 6 && shows(edit, 6));
    QTest::qWait(20);
    window->commands()["back"]->trigger();
    QVERIFY(eventually([&] { return edit->cursorLine() == 47; }));
    window->commands()["forward"]->trigger();
    QVERIFY(eventually([&] { return edit->cursorLine() == 6; }));
  }

  void replacingAllIsOneEdit() {
    openLongModel();
    press("Ctrl+Alt+H");
    QVERIFY(eventually([&] { return named<QLineEdit>("Replace with") != nullptr; }));
    named<QLineEdit>("Find")->setText("addi");
    named<QLineEdit>("Replace with")->setText("muli");
    QVERIFY(click("Replace all"));
    QCOMPARE(bench().document().source().bytes, longModel().replace("addi", "muli"));
    views().source->edit()->undo();
    QVERIFY(!bench().document().isModified());
  }

  void aContextMenuIsAboutTheOpUnderThePointer() {
    openLongModel();
    CodeEdit* edit = views().ir->edit();
    QContextMenuEvent request(QContextMenuEvent::Mouse, placeOf(edit, "%1 = "), {});
    QApplication::sendEvent(edit->viewport(), &request);
    QCOMPARE(bench().passes().selection().source().line, 13);
    QVERIFY(edit->findChild<QMenu*>()->actions().contains(window->commands()["show-history"]));
  }

  void emptyPanesAndTosasControlsTakeNoRoom() {
    openLongModel();
    const auto* details = views().findChild<QDockWidget*>("Details");
    QVERIFY(!views().inspector->isVisible() && details->height() < 50 &&
            !window->targetChooser().isVisible());
    const QPoint text = views().ir->edit()->mapTo(window, QPoint());
    bench().passes().selection().pick({{}, {OpId{3}}});
    window->notices().post("test", {Severity::Remark, "News."});
    QTest::qWait(20);
    QVERIFY(views().inspector->isVisible());
    QCOMPARE(views().ir->edit()->mapTo(window, QPoint()), text);
    open(example("validation"));
    QVERIFY(
        eventually([&] { return details->height() > 120 && window->targetChooser().isVisible(); }));
  }

  void anEditThatDoesNotParseKeepsTheGraphAndTheTimeline() {
    openLongModel();
    QVERIFY(eventually([&] { return views().graph->isUpToDate(); }));
    const PicturePtr picture = views().graph->viewport().picture();
    bench().document().edit(longModel().replace("return", "return ,"));
    QVERIFY(eventually([&] { return views().graph->remark().startsWith("Stale"); }));
    QCOMPARE(views().graph->viewport().picture(), picture);
    QVERIFY(views().timeline->headerItem()->text(0).startsWith("Stale"));
    QCOMPARE(views().timeline->itemOf({1})->text(TimelineView::ChangeColumn), "-1");
    bench().document().edit(longModel());
    QVERIFY(eventually([&] { return views().graph->isUpToDate(); }));
    QCOMPARE(views().graph->remark() + views().timeline->headerItem()->text(0), "Pass");
  }

  void aLongVectorIsWrappedWithItsTopValues() {
    QStringList scores(41, "1");
    scores[37] = "9";
    open(("func.func @f() -> tensor<1x41xi32> {\n%0 = arith.constant dense<[[" + scores.join(',') +
          "]]> : tensor<1x41xi32>\nreturn %0 : tensor<1x41xi32>\n}")
             .toUtf8());
    press("Ctrl+R");
    QVERIFY(eventually([&] { return named<QLabel>("Top values") != nullptr; }));
    QVERIFY(named<QLabel>("Top values")->text().startsWith("Top values: [0, 37] 9 "));
    const QAbstractItemModel* table = named<QTableView>("Elements")->model();
    QCOMPARE(table->index(7, 2).data().toString(), "9");
    QVERIFY(table->rowCount() == 9 && !table->index(8, 1).data().isValid());
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::ReadingTest)
#include "reading_test.moc"
