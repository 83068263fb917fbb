#include "tests/window/window_test.h"

#include <QScrollBar>

namespace passlens::test {

class ExplainTest : public WindowTest {
  Q_OBJECT

  FigurePanel& picture() const { return views().inspector->explanation().panel(); }
  bool pictureIs(const QString& title) const {
    return eventually(
        [&] { return picture().isVisible() && picture().figure().title.startsWith(title); });
  }
  bool summaryHas(const QString& part) const {
    return eventually([&] { return views().accuracy->summary().contains(part); });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void thePictureFollowsTheOpThroughTheStages() {
    open(example("decomposition"));
    QVERIFY(irShows(0));
    press("Ctrl+F");
    type("transpose_conv2d");
    press("F2");
    QVERIFY(pictureIs("Decomposition"));
    QVERIFY(picture().width() > 500);
    bench().timeline().goTo({1});
    QVERIFY(pictureIs("Validation"));
    press("Alt+End");
    bench().timeline().goTo(bench().timeline().current().previous());
    QVERIFY(pictureIs("The loops of"));
    press("F2");
    QVERIFY(views().graph->isVisible());
  }

  void pointingAtAnOutputLightsItsWeightsAndInputs() {
    open(example("decomposition_cases"));
    bench().timeline().selection().pick({.source = {6, 0}});
    press("F2");
    QVERIFY(pictureIs("Decomposition"));
    picture().verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
    QTest::mouseMove(picture().viewport(), picture().areaOf("y01").center().toPoint());
    QTRY_COMPARE(picture().pointed()->sources, QStringList({"w00", "x01", "w01", "x00"}));
    QTest::keyClick(&picture(), Qt::Key_Left);
    QCOMPARE(picture().pointed()->formula, "y00 = w00·x00 + bias");
    QVERIFY(picture().svg().contains("Lit: y00"));
  }

  void aBarOfTheHeadroomLeadsToItsOp() {
    open(example("validation"));
    press("Alt+5");
    QVERIFY(eventually([&] { return views().headroom->showsContent(); }));
    press("Down");
    QCOMPARE(bench().timeline().selection().source().line, 13);
  }

  void accuracyMarksTheModelsValuesAndLeavesAFunctionExact() {
    open(example("approximation"));
    window->inputChooser().usePreset(InputPreset::Ones);
    press("Alt+6");
    QCOMPARE(views().accuracy->function(), "erf");
    QVERIFY(click("Model's values"));
    QVERIFY(summaryHas("gets values from 0.7071 to 0.7071"));
    QVERIFY(click("Leave exact"));
    QVERIFY(runEnds());
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
    QVERIFY(!bench().timeline().steps().last().changed);
  }

  void zoomingSamplesAgainAndAnExhaustiveRunCanBeStopped() {
    open(example("lowering"));
    press("Alt+6");
    QVERIFY(summaryHas("In the plot"));
    for (int zoom = 0; zoom < 3; ++zoom)
      press("Up");
    QCOMPARE(named<QLineEdit>("To")->text(), "1.25");
    views().accuracy->setRange({1, 1.25});
    QVERIFY(summaryHas("in all 2,097,153 inputs"));
    QVERIFY(click("All floats") && click("Try every float"));
    QVERIFY(summaryHas("Trying every float"));
    press("Shift+F5");
    QCOMPARE(views().accuracy->summary(), "Stopped.");
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::ExplainTest)
#include "explain_test.moc"
