#include "tests/window/window_test.h"
#include "widgets/frame/controls.h"

#include <QAbstractItemView>
#include <QAccessible>
#include <QDockWidget>
#include <QHeaderView>
#include <QScrollBar>

namespace passlens::test {

class FrameTest : public WindowTest {
  Q_OBJECT

  /// The controls on show that a screen reader could not name.
  QStringList namelessControls() const {
    QStringList nameless;
    for (QWidget* widget : window->findChildren<QWidget*>()) {
      const bool isControl =
          (widget->focusPolicy() & Qt::TabFocus) != 0 || qobject_cast<QAbstractButton*>(widget);
      if (!isControl || !widget->isVisible() || !widget->isEnabled() || widget->focusProxy())
        continue;
      const bool hasCaption =
          qobject_cast<QAbstractButton*>(widget) &&
          !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
      if (widget->accessibleName().isEmpty() && !hasCaption)
        nameless += QString("%1 in %2")
                        .arg(widget->metaObject()->className(),
                             widget->parent()->metaObject()->className());
    }
    return nameless;
  }

  QDockWidget* dock(const char* name) const { return window->findChild<QDockWidget*>(name); }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void aTitleWithoutRoomLosesItsMiddle() {
    const QString title = "Step 10 · tosa-to-linalg-named";
    const std::unique_ptr<QLabel> label(elidedLabel("title"));
    label->setText(title);
    for (const int width : {120, 600}) {
      label->resize(width, 30);
      const QImage drawn = label->grab().toImage();
      const std::unique_ptr<QLabel> expected(
          plainLabel(label->fontMetrics().elidedText(title, Qt::ElideMiddle, width), "title"));
      expected->resize(label->size());
      QCOMPARE(expected->text() == title, width == 600);
      QCOMPARE(drawn, expected->grab().toImage());
    }
  }

  void everyControlOfEveryViewHasAName() {
    QStringList nameless = namelessControls();
    open(example("wrong_result"));
    press("Ctrl+B");
    QVERIFY(eventually([&] { return !notice("verdict").isEmpty(); }));
    int visited = 0;
    for (QAction* command : window->commands().all()) {
      if (!command->objectName().startsWith("show-"))
        continue;
      command->trigger();
      ++visited;
      QTest::qWait(150);
      nameless += namelessControls();
    }
    for (const char* keys : {"Ctrl+1", "Ctrl+F", "F2", "Ctrl+E"}) {
      press(keys);
      QTest::qWait(150);
      nameless += namelessControls();
    }
    nameless.removeDuplicates();
    QCOMPARE(nameless.join("; "), "");
    QVERIFY(visited >= 15);
  }

  void theDocksAreRememberedAndCanBeReset() {
    open(example("lowering"));
    press("Ctrl+6");
    dock("Inspector")->close();
    views().addDockWidget(Qt::LeftDockWidgetArea, dock("Graph"));
    // A view that borrows the others' room is not the user's arrangement.
    press("Ctrl+M");
    QVERIFY(tabs->close());

    restartWindow();
    open(example("lowering"));
    bench().passes().selection().pick({{}, {OpId{3}}});
    QVERIFY(!dock("Inspector")->isVisible());
    QVERIFY(dock("Graph")->isVisible());
    QCOMPARE(views().dockWidgetArea(dock("Graph")), Qt::LeftDockWidgetArea);
    press("Ctrl+Alt+0");
    QVERIFY(dock("Inspector")->isVisible());
    QCOMPARE(views().dockWidgetArea(dock("Graph")), Qt::RightDockWidgetArea);
  }

  void anOpIsFoundWhereItFirstAppearsInALog() {
    QVERIFY(click("Another compiler's log"));
    QVERIFY(runEnds());
    press("Ctrl+J");
    type("scf.for\r");
    QCOMPARE(views().finder->answer(), "scf.for first appears in step 5 (convert-linalg-to-loops), "
                                       "and is gone in step 6 (convert-scf-to-cf).");
    QVERIFY(irShows(5));
    press("Ctrl+J");
    type("vector.\r");
    QVERIFY(eventually([&] { return views().finder->answer().startsWith("No step has"); }));
  }

  void commandsWinOverAFieldsOwnKeys() {
    open(example("lowering"));
    press("Ctrl+J");
    for (const auto& [key, isTheFields] :
         {std::pair(Qt::Key_E, false), {Qt::Key_K, false}, {Qt::Key_V, true}}) {
      QKeyEvent offer(QEvent::ShortcutOverride, key, Qt::ControlModifier);
      offer.ignore();
      QApplication::sendEvent(focused(), &offer);
      QCOMPARE(offer.isAccepted(), isTheFields);
    }
  }

  void anExampleIsOpenedByArrowsAndEnterAndSaysWhatToTry() {
    named<QAbstractButton>("Validation")->setFocus();
    press("Right");
    press("Return");
    QCOMPARE(bench().document().fileName(), "wrong_result.mlir");
    QVERIFY(notice("example").contains("Find wrong step"));
    open(example("wrong_result"));
    QCOMPARE(notice("example"), "");
  }

  void rowsFollowAChangeOfTheme() {
    open(example("not_lowered"));
    QVERIFY(click("Show"));
    press("Ctrl+9");
    const auto isReadable = [&] {
      const auto* list = named<QListWidget>("Patterns that did not apply");
      return list && list->item(0)->foreground().color() == theme().text;
    };
    QVERIFY(eventually(isReadable));
    applyTheme(ThemeChoice::Dark);
    QVERIFY(eventually(isReadable));
  }

  void aNoticeIsAnsweredByKeyboard() {
    open(example("not_lowered"));
    QVERIFY(eventually([&] { return named<QAbstractButton>("Dismiss"); }));
    press("Alt+N");
    press("Return");
    QVERIFY(irShows("tosa-to-linalg"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::FrameTest)
#include "frame_test.moc"
