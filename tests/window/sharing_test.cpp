#include "tests/support/programs.h"
#include "tests/window/window_test.h"

namespace passlens::test {

class SharingTest : public WindowTest {
  Q_OBJECT

  /// Saves a workspace, removes the model, and opens the workspace in a new window.
  bool handOver() {
    const QString path = scratch->filePath("shared.passlens");
    window->files().workspaces().save(path);
    if (!eventually([&] { return notice("workspace").startsWith("Saved"); }))
      return false;
    restartWindow();
    QFile::remove(scratch->filePath("model.mlir"));
    window->files().open(path);
    return runEnds();
  }

  bool selects(const QString& name) const {
    return eventually([&] {
      Timeline& timeline = bench().timeline();
      const Result<PagePtr> page = waitFor(timeline.page(timeline.current()));
      const ListedOp* op =
          page ? (*page)->ops.find(timeline.selection().representativeAt(timeline.current()))
               : nullptr;
      return op && op->name == name;
    });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void aWorkspaceBringsBackThePlaceTheSelectionAndTheSetup() {
    open(example("approximation"));
    bench().settings().setPipeline(*parsePipeline("cse,tosa-to-linalg"));
    QVERIFY(runEnds());
    press("Ctrl+L");
    bench().results().setSetup({{}, {.preset = InputPreset::Ramp, .seed = 1ULL << 40}});
    bench().settings().setBreakpoint({Breakpoint::Kind::OpAppears, "math.erf"});
    press("Ctrl+J");
    type("math.erf\r");
    QVERIFY(selects("math.erf"));

    QVERIFY(handOver());
    QVERIFY(irShows(2));
    QVERIFY(selects("math.erf"));
    QCOMPARE(bench().document().source().bytes, example("approximation"));
    QCOMPARE(bench().targetCheck().target().level, "none");
    QCOMPARE(bench().results().setup().inputs.preset, InputPreset::Ramp);
    QCOMPARE(bench().results().setup().inputs.seed, 1ULL << 40);
    QCOMPARE(bench().settings().breakpoint().name, "math.erf");
    QCOMPARE(notice("consent"), "");
  }

  void itReturnsToTheInsideOfAPass() {
    open(example("lowering"));
    bench().timelines().enter({11}, [](const RewriteList&) { return StepIndex{2}; });
    QVERIFY(eventually([&] { return bench().timelines().currentRewrite() != nullptr; }));
    QVERIFY(handOver());
    QVERIFY(eventually([&] { return bench().timelines().currentRewrite() != nullptr; }));
    QCOMPARE(bench().passes().current(), at("tosa-to-linalg"));
    QCOMPARE(bench().timeline().current().value, 2);
  }

  void itsPluginIsLoadedOnlyWithConsent() {
    open(example("lowering"));
    bench().settings().setLoadOptions({.passPlugins = {DEMO_PLUGIN}});
    bench().settings().setPipeline(*parsePipeline("lower-demo"));
    QVERIFY(runEnds());
    QVERIFY(handOver());
    QVERIFY(notice("consent").contains("load the plugin " DEMO_PLUGIN));
    QVERIFY(notice("run").contains("lower-demo"));
    // Saving it meanwhile loses nothing.
    QVERIFY(handOver());
    QVERIFY(click("Allow"));
    QVERIFY(runEnds());
    QCOMPARE(bench().timeline().steps().size(), 2);
    QCOMPARE(notice("consent"), "");
    open(example("validation"));
    QCOMPARE(bench().settings().config().loading, LoadOptions());
    QCOMPARE(bench().settings().config().pipeline.preset, "default");
  }

  void aBrokenWorkspaceLeavesTheFileOpen() {
    const QString model = open(example("lowering"));
    window->files().open(scratch->write("cut.passlens", "{\"passlens_workspace\": 1, "));
    QVERIFY(notice("file").contains("is not JSON"));
    QCOMPARE(bench().document().path(), model);
  }

  void aReportIsExportedWithEveryStep() {
    open(example("validation"));
    press("Ctrl+Alt+E");
    QVERIFY(eventually([&] { return named<QLineEdit>("Destination"); }));
    QTest::keyClick(named<QLineEdit>("Destination"), Qt::Key_Return);
    QVERIFY(eventually([&] { return notice("export").startsWith("Exported"); }));
    const QByteArray page = contentOf(scratch->filePath("model-report.html"));
    QCOMPARE(page.count("<section class=\"step"), 18);
    QVERIFY(page.contains("over MAX_KERNEL 8192"));
  }

  void twoPipelinesAreComparedAtTheirFirstDifferenceAndByTheirResults() {
    open(example("wrong_result"));
    press("Ctrl+M");
    const auto says = [&](const char* text) {
      return eventually([&] { return views().compare->summary().contains(text); });
    };
    QVERIFY(says("one pipeline"));
    named<QComboBox>("Pipeline A")->lineEdit()->selectAll();
    QTest::keyClicks(named<QComboBox>("Pipeline A"), "cse\r");
    QVERIFY(eventually([&] {
      return views().compare->sides().diff() &&
             !views().compare->sides().diff()->changeStarts.empty();
    }));
    QVERIFY(textOf(views().compare->sides().editOn(Side::Before)).contains("tosa.resize"));
    QVERIFY(click("Run both"));
    QVERIFY(says("results differ"));
    QVERIFY(click("Keep B as A"));
    QVERIFY(says("one run"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::SharingTest)
#include "sharing_test.moc"
