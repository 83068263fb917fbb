#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <QClipboard>

namespace passlens::test {

class PipelineTest : public WindowTest {
  Q_OBJECT

  QStringList passesRun() const {
    QStringList passes;
    for (const PassSpec& pass : runEnds() ? bench().timeline().plan().sliced(1) : Plan())
      passes += passlens::textOf({pass.name, pass.options});
    return passes;
  }

  bool paste(const QString& command) const {
    const Pipeline before = bench().settings().config().pipeline;
    QApplication::clipboard()->setText(command);
    press("Ctrl+Shift+V");
    return eventually([&] { return bench().settings().config().pipeline != before; }) && runEnds();
  }

private slots:
  void init() {
    startWindow();
    open(example("lowering"));
    press("Ctrl+4");
    QVERIFY(
        eventually([&] { return named<QTreeWidget>("All passes")->topLevelItemCount() > 200; }));
  }
  void cleanup() { tabs.reset(); }

  void aPassIsFoundByItsDescriptionAndAdded() {
    type("eliminate dead symbols\r");
    QCOMPARE(passesRun().size(), 18);
    QCOMPARE(passesRun().last(), "symbol-dce");
  }

  void passesAreReorderedSwitchedOffAndSetUp() {
    QVERIFY(paste("mlir-opt in.mlir --cse --canonicalize --tosa-to-linalg"));
    auto* list = named<QListWidget>("Pipeline");
    list->setFocus();
    list->setCurrentRow(0);
    press("Ctrl+Down");
    QCOMPARE(passesRun(), (QStringList{"canonicalize", "cse", "tosa-to-linalg"}));
    press("Space");
    QCOMPARE(passesRun(), (QStringList{"canonicalize", "tosa-to-linalg"}));
    QCOMPARE(list->count(), 3);

    press("Up");
    QVERIFY(eventually([&] { return named<QLineEdit>("max-iterations"); }));
    QTest::keyClicks(named<QLineEdit>("max-iterations"), "3\r");
    QCOMPARE(passesRun(), (QStringList{"canonicalize{max-iterations=3}", "tosa-to-linalg"}));
  }

  void anEditedPipelineOutlivesTheWindow() {
    QVERIFY(paste("--cse --canonicalize=max-iterations=3 --inline"));
    named<QListWidget>("Pipeline")->item(0)->setCheckState(Qt::Unchecked);
    press("Ctrl+K, K");
    const Pipeline built = bench().settings().config().pipeline;
    restartWindow();
    open(example("validation"));
    QCOMPARE(passesRun(), (QStringList{"canonicalize{max-iterations=3}", "inline"}));
    QCOMPARE(bench().settings().baseline(), built);
    press("Ctrl+4");
    QVERIFY(eventually([&] { return named<QListWidget>("Pipeline")->count() == 3; }));
    QCOMPARE(named<QListWidget>("Pipeline")->item(0)->checkState(), Qt::Unchecked);

    press("Ctrl+K, 1");
    restartWindow();
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
    QTest::keyClick(named<QComboBox>("Pipeline"), Qt::Key_End);
    QCOMPARE(bench().settings().config().pipeline, built);
  }

  void oneThatNeedsConsentIsKeptButNotRunAtTheNextLaunch() {
    QVERIFY(paste("--transform-interpreter"));
    const Pipeline built = bench().settings().config().pipeline;
    restartWindow();
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
    QTest::keyClick(named<QComboBox>("Pipeline"), Qt::Key_End);
    QCOMPARE(bench().settings().config().pipeline, built);
  }

  void aCopiedCommandGivesTheLastStep() {
    press("Ctrl+Shift+C");
    QCOMPARE(runProgram("sh", {"-c", QApplication::clipboard()->text()}).out,
             runPasslens({"export", bench().document().path()}).out);
  }

  void aTestPassIsRefusedWithTheReason() {
    QVERIFY(paste("mlir-opt --test-loop-fusion"));
    QVERIFY(notice("run").contains("not in the MLIR library"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::PipelineTest)
#include "pipeline_test.moc"
