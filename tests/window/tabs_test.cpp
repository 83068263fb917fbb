#include "tests/window/window_test.h"
#include "widgets/pipeline/pipeline_chooser.h"

#include <QInputDialog>

namespace passlens::test {

class TabsTest : public WindowTest {
  Q_OBJECT

  QString openInTab(const QString& name, const char* model) {
    const QString path = scratch->write(name, example(model));
    window->files().open(path);
    return runEnds() ? path : QString();
  }

private slots:
  void init() {
    startWindow();
    restartWindow(true);
  }
  void cleanup() { tabs.reset(); }

  void filesGetTabsThatComeBackWithTheirStepsAndPipelines() {
    const QString first = openInTab("a.mlir", "lowering");
    bench().settings().setPipeline(*parsePipeline("cse,canonicalize,symbol-dce"));
    QVERIFY(runEnds());
    bench().passes().goTo({2});
    openInTab("b.mlir", "validation");
    openInTab("c.mlir", "lowering");
    QCOMPARE(tabs->bar().count(), 3);
    press("Ctrl+W");
    QVERIFY(eventually([&] { return tabs->bar().count() == 2; }));
    followFrontTab();
    QVERIFY(tabs->windowTitle().startsWith("b.mlir"));
    window->files().open(first);
    QCOMPARE(tabs->bar().count(), 2);
    QVERIFY(tabs->close());

    restartWindow(true);
    QCOMPARE(tabs->bar().tabText(1), "b.mlir");
    QVERIFY(irShows(2) && runEnds());
    QCOMPARE(bench().passes().plan().last().name, "symbol-dce");
    QCOMPARE(tabs->findChildren<MainWindow*>().size(), 1);
    press("Ctrl+PgDown");
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
    QCOMPARE(bench().document().fileName(), "b.mlir");
  }

  void trustHoldsOnlyForTheFilesThatWereNamedWithIt() {
    tabs = std::make_unique<TabbedWindow>(Limits{.isSandboxed = false},
                                          GivenOptions{{.mayRunCommand = true}});
    tabs->start({scratch->write("named.mlir", example("lowering"))});
    followFrontTab();
    QVERIFY(!bench().settings().limits().isSandboxed && bench().config().loading.mayRunCommand);
    window->files().open(scratch->write("later.mlir", example("lowering")));
    followFrontTab();
    QCOMPARE(bench().document().fileName(), "later.mlir");
    QVERIFY(bench().settings().limits().isSandboxed && !bench().config().loading.mayRunCommand);
  }

  void aBranchRunsTheRemainingPassesAndGoesIntoAWorkspace() {
    bench().settings().setPipeline(*parsePipeline("cse,canonicalize"));
    open("func.func @f() -> i32 {\n%0 = arith.constant 3 : i32\n%1 = arith.addi %0, %0 : "
         "i32\nreturn %1 : i32\n}");
    bench().passes().goTo({1});
    press("Ctrl+K, E");
    QVERIFY(eventually([&] { return tabs->bar().currentIndex() == 1; }));
    bench().document().edit(QByteArray(bench().document().source().bytes).replace("addi", "muli"));
    bench().rerun();
    QVERIFY(runEnds());
    QCOMPARE(bench().passes().plan().size(), 2);
    const auto comparesBoth = [&] {
      views().reveal(views().compare);
      return eventually([&] {
        const DiffPtr& diff = views().compare->sides().diff();
        return diff && diff->before.page->listing.text.contains("addi") &&
               diff->after.page->listing.text.contains("muli");
      });
    };
    QVERIFY(comparesBoth());

    tabs->bar().setCurrentIndex(0);
    press("Ctrl+2");
    const QString workspace = scratch->filePath("w.passlens");
    window->files().workspaces().save(workspace);
    QVERIFY(eventually([&] { return notice("workspace").startsWith("Saved"); }));
    restartWindow(true);
    window->files().open(workspace);
    QCOMPARE(views().frontName(), "diff");
    QCOMPARE(tabs->bar().tabText(1), "model-from-step-1.mlir");
    tabs->bar().setCurrentIndex(1);
    QVERIFY(comparesBoth());
  }

  void oneMorePassIsAppliedAndThePipelineIsKeptByName() {
    bench().settings().setPipeline(*parsePipeline("cse,canonicalize"));
    open(example("lowering"));
    bench().passes().goTo({1});
    press("Ctrl+Shift+A");
    QVERIFY(eventually([&] { return named<QLineEdit>("Command") != nullptr; }));
    QTest::keyClicks(named<QLineEdit>("Command"), "symbol-dce:\r");
    QVERIFY(irShows("symbol-dce") && runEnds());
    QCOMPARE(at("symbol-dce").value, 2);
    const Pipeline pipeline = bench().settings().config().pipeline;
    window->commands()["name-pipeline"]->trigger();
    window->findChild<QInputDialog*>()->setTextValue("mine");
    window->findChild<QInputDialog*>()->accept();

    restartWindow();
    auto* chooser = window->findChild<PipelineChooser*>();
    QVERIFY(chooser->findText("mine") >= 0);
    emit chooser->textActivated("mine");
    QCOMPARE(bench().settings().config().pipeline, pipeline);
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::TabsTest)
#include "tabs_test.moc"
