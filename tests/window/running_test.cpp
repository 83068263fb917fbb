#include "core/model/tensor/npy.h"
#include "tests/support/c_calls.h"
#include "tests/support/tensors.h"
#include "tests/window/window_test.h"

#include <QAbstractItemModelTester>

namespace passlens::test {

class RunningTest : public WindowTest {
  Q_OBJECT

  ResultsView& results() const { return *views().results; }
  QString markOf(int step) const {
    return views().timeline->itemOf({step})->text(TimelineView::ResultColumn);
  }
  bool showsElement(const QString& text) const {
    return eventually(
        [&] { return results().shown() && results().tensorView().currentText() == text; });
  }

  QString write(const QString& name, const char* values) const {
    return scratch->write(name, npyOf(tensorFrom(values)));
  }
  bool confirm() const {
    const bool isClicked = click("Use these");
    tabs->activateWindow();
    return isClicked && QTest::qWaitForWindowActive(tabs.get());
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void oneClickGoesToThePassTheOpAndTheElement() {
    open(knownCase("reduce_max_neg_inf"));
    window->inputChooser().usePreset(InputPreset::Edges);
    QVERIFY(click("Find wrong step"));
    QVERIFY(showsElement("[0, 0]: -3.4028235e+38, expected -inf"));
    QCOMPARE(bench().timeline().current(), at("tosa-to-linalg"));
    QCOMPARE(bench().timeline().selection().source().line, 2);
    QVERIFY(notice("verdict").contains("tosa-to-linalg") &&
            notice("verdict").contains("tosa.reduce_max"));
    QCOMPARE(markOf(0) + ' ' + markOf(at("tosa-to-linalg").value), "reference differs");
  }

  // The approximation of exp is off in its last bit, which the sine of a large product magnifies.
  void runAndFindWrongStepAgreeOnAResultThatRoundingUpsets() {
    open(R"(func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
      %large = "tosa.const"() <{values = dense<3.0e4> : tensor<1xf32>}> : () -> tensor<1xf32>
      %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
      %0 = tosa.exp %x : (tensor<64xf32>) -> tensor<64xf32>
      %1 = tosa.mul %0, %large, %shift : (tensor<64xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<64xf32>
      %2 = tosa.sin %1 : (tensor<64xf32>) -> tensor<64xf32>
      return %2 : tensor<64xf32> })");
    ExecutionResults& executed = bench().results();
    const StepIndex step = at("approximate-math");
    executed.run(step);
    QVERIFY(eventually([&] { return executed.agreement(step).has_value(); }));
    QVERIFY(
        firstMismatch(*executed.execution({}), *executed.execution(step), executed.criterion()));
    QCOMPARE(markOf(step.value), "agrees");
    executed.findWrongStep();
    QVERIFY(eventually([&] { return executed.verdict().has_value(); }));
    QCOMPARE(executed.verdict()->agreement, Agreement::Agrees);
  }

  void codeLeavesTheSandboxOnlyByAClickAndOnlyForOneFile() {
    const QString marker = scratch->filePath("marker");
    for (int file = 0; file < 2; ++file) {
      open(modelCalling("system", "touch " + marker));
      press("Ctrl+R");
      QVERIFY(eventually([&] { return notice("sandbox").contains("to start a program"); }));
      QVERIFY(!QFile::exists(marker));
      QVERIFY(click("Trust this file"));
      QVERIFY(eventually([&] { return markOf(0) == "reference"; }));
      QVERIFY(QFile::remove(marker));
    }
  }

  void aStepRunsOnFilesAndAnySliceIsShown() {
    open("func.func @main(%x: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {\n%0 = tosa.abs %x : "
         "(tensor<2x2x2xi32>) -> tensor<2x2x2xi32>\nreturn %0 : tensor<2x2x2xi32> }");
    const QAbstractItemModelTester tester(window->findChild<SliceModel*>());
    window->inputChooser().openDialog({write("x.npy", "2x2x2xi32: -1 -2 -3 -4 -5 -6 -7 -8")});
    QVERIFY(confirm());
    press("Alt+End");
    press("Ctrl+R");
    QVERIFY(showsElement("[0, 0, 0]: 1, expected 1"));
    QVERIFY(eventually([&] { return markOf(17) == "agrees"; }));
    QVERIFY(eventually([&] { return results().shown(); }));
    named<QSpinBox>("Axis 2")->setValue(-1);
    named<QSpinBox>("Axis 0")->setValue(1);
    const QAbstractItemModel* table = named<QTableView>("Elements")->model();
    QCOMPARE(table->index(0, 1).data().toString() + table->index(1, 0).data().toString(), "67");

    window->inputChooser().usePreset(InputPreset::Ones);
    QCOMPARE(markOf(17), "");
  }

  void printedArraysAreShownSideBySide() {
    bench().settings().setPipeline(*parsePipeline("affine-loop-fusion,lower-affine"));
    open(knownCase("fusion_past_view"));
    QVERIFY(click("Find wrong step"));
    QVERIFY(showsElement("[3]: 1, expected 5"));
    QCOMPARE(bench().timeline().current(), at("affine-loop-fusion"));
    for (const auto& [table, text] : {std::pair("Expected elements", "5"), {"Elements", "≠ 1"}})
      QCOMPARE(named<QTableView>(table)->model()->index(3, 0).data().toString(), QString(text));
  }

  void filesAreGivenToArgumentsAndResultsAndTheToleranceIsTyped() {
    open(knownCase("intdiv_runtime"));
    window->inputChooser().openDialog({write("a.npy", "2xi32: 3 2"), write("b.npy", "2xi32: 9 8"),
                                       write("out.npy", "2xi32: 3 5")});
    QVERIFY(eventually([&] { return named<QComboBox>("Argument 1"); }));
    QVERIFY(named<QComboBox>("Expected result 0")->currentText().startsWith("out.npy"));
    named<QComboBox>("Argument 0")->setCurrentIndex(2);
    named<QComboBox>("Argument 1")->setCurrentIndex(1);
    QVERIFY(confirm());
    QVERIFY(click("Find wrong step"));
    QVERIFY(showsElement("[1]: 4, expected 5"));
    QVERIFY(notice("verdict").contains("differs from the expected outputs"));

    press("Ctrl+I, X");
    QVERIFY(eventually([&] { return named<QLineEdit>("Absolute tolerance"); }));
    QTest::keyClicks(named<QLineEdit>("Absolute tolerance"), "1");
    QVERIFY(confirm());
    QVERIFY(click("Find wrong step"));
    QVERIFY(eventually([&] { return notice("verdict").contains("atol of 1"); }));
    QCOMPARE(bench().results().verdict()->agreement, Agreement::Agrees);
  }

  void oneCommandGoesToTheFirstValueThatIsNotFinite() {
    open(knownCase("overflow_in_exp"));
    window->inputChooser().openDialog({write("x.npy", "1x2xf32: 1 100")});
    QVERIFY(confirm());
    press("Ctrl+I, N");
    QVERIFY(eventually([&] { return bench().timeline().selection().source().line == 3; }));
    QCOMPARE(views().tensors->summary(), "The tosa.exp of line 3 is the first that is not finite.");
    press("Ctrl+I, G");
    QStringList labels;
    for (const auto& [op, heat] : views().graph->viewport().look().heat)
      labels += heat.label;
    QCOMPARE(labels.join(' '), "100 2.718 0.3679");
  }

  void anOpInTheMiddleIsProbed() {
    open(example("lowering"));
    window->inputChooser().usePreset(InputPreset::Zeros);
    QVERIFY(irShows(0));
    press("Ctrl+F");
    type("reduce_sum");
    press("Ctrl+P");
    QVERIFY(showsElement("[0, 0]: 10"));
    QCOMPARE(named<QComboBox>("Value")->currentText(), "tosa.reduce_sum: result 0");
  }

  void anUnpredictableStepIsUnknownAndItsOpSelected() {
    open(knownCase("intdiv_runtime"));
    window->inputChooser().usePreset(InputPreset::Zeros);
    press("Ctrl+R");
    QVERIFY(eventually([&] { return results().message().contains("division by zero"); }));
    QCOMPARE(markOf(0), "unknown");
    QCOMPARE(bench().timeline().selection().source().line, 2);
  }

  void anEndlessRunIsCancelled() {
    open("func.func @main() {\ncf.br ^again\n^again: cf.br ^again }");
    press("Ctrl+R");
    QCOMPARE(bench().results().activity(), "Executing step 0");
    QVERIFY(click("Stop"));
    QCOMPARE(bench().results().activity(), "");
    QVERIFY(results().message().contains("has not been executed"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::RunningTest)
#include "running_test.moc"
