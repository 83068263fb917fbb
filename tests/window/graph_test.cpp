#include "tests/support/programs.h"
#include "tests/window/window_test.h"
#include "widgets/inspector/histogram.h"

#include <csignal>

namespace passlens::test {

class GraphTest : public WindowTest {
  Q_OBJECT

  GraphView& graph() const { return *views().graph; }
  GraphViewport& viewport() const { return graph().viewport(); }
  const Scene& scene() const { return viewport().picture()->scene; }
  bool settles() const {
    return eventually([this] { return graph().isUpToDate(); });
  }

  qsizetype countOf(const QString& title) const {
    return std::ranges::count(scene().nodes, title, &SceneNode::title);
  }
  int nodeNamed(const QString& title) const {
    return std::ranges::find(scene().nodes, title, &SceneNode::title) - scene().nodes.begin();
  }
  QString cursorTitle() const { return scene().nodes.value(viewport().cursorNode()).title; }
  QPoint cursorTop() const {
    const QRectF& box = scene().nodes[viewport().cursorNode()].box;
    return viewport().toView({box.center().x(), box.top()}).toPoint();
  }

  /// Returns once the whole history is known.
  bool clickAt(QPointF inScene) const {
    viewport().pin(inScene, viewport().rect().center());
    viewport().setFocus();
    QTest::mouseClick(&viewport(), Qt::LeftButton, {}, viewport().toView(inScene).toPoint());
    return eventually([this] {
      return bench().timeline().selection().history().horizon == bench().timeline().lastReachable();
    });
  }

  bool clickNode(const QString& title) const {
    return settles() && countOf(title) > 0 &&
           clickAt(scene().nodes[nodeNamed(title)].box.topLeft() + QPointF(50, 12));
  }

  bool inspectorShows(const QString& title) const {
    return eventually([&] { return views().inspector->title().startsWith(title); });
  }
  static QString lineAtCursor(const CodeEdit* edit) { return edit->text(edit->cursorLine() - 1); }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void aPickIsFollowedForwardInEveryViewAndStaysPut() {
    open(example("validation"));
    QVERIFY(clickNode("tosa.conv2d"));
    QVERIFY(irShows(0) && lineAtCursor(views().ir->edit()).contains("tosa.conv2d"));
    const QPoint before = cursorTop();
    bench().timeline().goTo(at("tosa-to-linalg-named"));
    QVERIFY(settles() && irShows("tosa-to-linalg-named"));
    QCOMPARE(cursorTitle(), "linalg.conv_2d_nhwc_fhwc");
    QCOMPARE(cursorTop(), before);
    QVERIFY(lineAtCursor(views().ir->edit()).contains("linalg.conv_2d"));
    QVERIFY(inspectorShows("linalg.conv_2d_nhwc_fhwc and "));
    press("Ctrl+2");
    QVERIFY(eventually([&] {
      return lineAtCursor(views().diff->sides().editOn(Side::After)).contains("linalg.conv_2d");
    }));
    QVERIFY(lineAtCursor(views().diff->sides().editOn(Side::Before)).contains("tosa.conv2d"));
  }

  void aLatePickInTheTextIsFollowedBack() {
    open(example("approximation"));
    press("Alt+End");
    QVERIFY(irShows("approximate-math"));
    press("Ctrl+F");
    type("math.fma");
    press("Alt+Home");
    QVERIFY(inspectorShows("tosa.erf") && settles());
    QCOMPARE(cursorTitle(), "tosa.erf");
    press("Ctrl+3");
    QVERIFY(lineAtCursor(views().source->edit()).contains("tosa.erf"));
  }

  void theTimelineIsFilteredAndTheHistoryClicked() {
    open(example("approximation"));
    QVERIFY(clickNode("tosa.add"));
    press("Ctrl+Shift+H");
    QVERIFY(!views().timeline->itemOf(at("tosa-to-linalg"))->isHidden());
    QVERIFY(views().timeline->itemOf(at("approximate-math"))->isHidden());

    QVERIFY(inspectorShows("tosa.add"));
    press("Ctrl+7");
    auto* tree = named<QTreeWidget>("History of the op");
    QTreeWidgetItem* row = tree->findItems("arith.addf", Qt::MatchRecursive).value(0);
    QVERIFY(row);
    tree->scrollToItem(row);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualItemRect(row).center());
    QVERIFY(irShows("tosa-to-linalg") && inspectorShows("arith.addf"));
  }

  void aConstantIsPickedInsideItsUserAndShowsAHistogram() {
    open("%w = arith.constant dense<[1.0, 2.0, 6.0]> : tensor<3xf32>\n%0 = math.exp %w : "
         "tensor<3xf32>");
    QVERIFY(settles());
    QVERIFY(clickAt(scene().nodes[nodeNamed("math.exp")].chipBox(0).center()));
    QVERIFY(inspectorShows("arith.constant"));
    QVERIFY(eventually([&] { return named<Histogram>("Histogram"); }));
    QCOMPARE(named<Histogram>("Histogram")->accessibleDescription(),
             "3 values from 1 to 6, mean 3");
  }

  void keysMoveAlongEdgesAndOpenABody() {
    open(example("lowering"));
    QVERIFY(clickNode("tosa.exp"));
    press("Down");
    QCOMPARE(cursorTitle(), "tosa.reduce_sum");
    press("Right");
    QCOMPARE(cursorTitle(), "tosa.mul");
    press("Up");
    QCOMPARE(cursorTitle(), "tosa.reciprocal");
    QVERIFY(inspectorShows("tosa.reciprocal"));

    bench().timeline().goTo(at("cse"));
    QVERIFY(settles());
    QCOMPARE(countOf("arith.divf"), 0);
    press("Return");
    QVERIFY(settles());
    QCOMPARE(countOf("arith.divf"), 1);
  }

  void aFocusAndGroupsHoldFromStepToStep() {
    open(example("lowering"));
    QVERIFY(clickNode("tosa.sub"));
    press("Alt+Up");
    press("Alt+S");
    press("Alt+End");
    QVERIFY(settles());
    QCOMPARE(countOf("tosa.reduce_max") + countOf("tosa.sub"), 2);
    QCOMPARE(countOf("tosa.exp") + countOf("linalg.generic"), 0);
    QVERIFY(graph().remark().contains("Only what feeds"));
  }

  void aSearchBringsItsMatchIntoView() {
    open(knownCase("levels"));
    QVERIFY(settles());
    press("Ctrl+Shift+F");
    type("rfft2d\r");
    QCOMPARE(graph().remark(), "Match 1 of 1.");
    QCOMPARE(cursorTitle(), "tosa.rfft2d");
    QVERIFY(viewport().rect().contains(cursorTop()));
  }

  void aFoldedFunctionShowsTheBadgesInsideIt() {
    open(example("validation"));
    QVERIFY(clickNode("func.func"));
    QCOMPARE(viewport().badges().size(), 2U);
    press("Return");
    QVERIFY(settles());
    QVERIFY(viewport().badges() == (Badges{{nodeNamed("func.func"), 3}}));
  }

  void aLayoutThatCrashesOrOverrunsIsReplacedByACoarseOne() {
    open(example("lowering"));
    QVERIFY(settles());
    const qint64 engine = childOf(graph().layouts().processId());
    QCOMPARE(kill(engine, SIGSTOP), 0);
    graph().setGroupsBySource(true);
    QVERIFY(tgkill(engine, engine, SIGSEGV) == 0 &&
            eventually([&] { return graph().layouts().isBusy(); }) && kill(engine, SIGCONT) == 0);
    QVERIFY(settles());
    QCOMPARE(graph().remark(), "Graphviz crashed with SIGSEGV, so this layout is a coarse one.");
    QCOMPARE(countOf("tosa.exp"), 1);

    bench().settings().setLimits({.seconds = 1});
    bench().rerun();
    QVERIFY(runEnds() && settles());
    QCOMPARE(kill(childOf(graph().layouts().processId()), SIGSTOP), 0);
    graph().setGroupsBySource(false);
    QVERIFY(settles());
    QVERIFY(graph().remark().startsWith("Graphviz did not finish within the limit of 1 s"));
  }

  void theGraphIsExportedAsItIsShown() {
    open(example("lowering"));
    press("Alt+End");
    press("Alt+S");
    press("Ctrl+E");
    QVERIFY(eventually([&] { return named<QLineEdit>("Destination"); }));
    QTest::keyClicks(named<QLineEdit>("Destination"), "graph.svg\r");
    QVERIFY(eventually([&] { return notice("export").startsWith("Exported"); }));
    QVERIFY(contentOf(scratch->filePath("graph.svg")).contains(">tosa.exp</text>"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::GraphTest)
#include "graph_test.moc"
