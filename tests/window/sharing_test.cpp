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
    auto found = std::make_shared<QString>();
    return eventually([&] {
      bench().requestPage(bench().current(), always, [this, found](const Result<PagePtr>& page) {
        if (const ListedOp* op = (*page)->ops.find(bench().selection().chiefAt(bench().current())))
          *found = op->name;
      });
      return *found == name;
    });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { window.reset(); }

  void aWorkspaceBringsBackThePlaceTheSelectionAndTheSetup() {
    open(example("approximation"));
    bench().setPipeline(*parsePipeline("cse,tosa-to-linalg"));
    QVERIFY(runEnds());
    press("Ctrl+L");
    bench().trials().setSetup({{}, {.preset = InputPreset::Ramp, .seed = 1ULL << 40}});
    bench().setBreakpoint({Breakpoint::Kind::OpAppears, "math.erf"});
    press("Ctrl+J");
    type("math.erf\r");
    QVERIFY(selects("math.erf"));

    QVERIFY(handOver());
    QVERIFY(irShows(2));
    QVERIFY(selects("math.erf"));
    QCOMPARE(bench().document().source().bytes, example("approximation"));
    QCOMPARE(bench().target().level, "none");
    QCOMPARE(bench().trials().setup().inputs.preset, InputPreset::Ramp);
    QCOMPARE(bench().trials().setup().inputs.seed, 1ULL << 40);
    QCOMPARE(bench().breakpoint().name, "math.erf");
    QCOMPARE(notice("consent"), "");
  }

  void itReturnsToTheInsideOfAPass() {
    open(example("lowering"));
    bench().enter({11}, [](const RewriteList&) { return StepIndex{2}; });
    QVERIFY(eventually([&] { return bench().currentRewrite() != nullptr; }));
    QVERIFY(handOver());
    QVERIFY(eventually([&] { return bench().currentRewrite() != nullptr; }));
    QCOMPARE(bench().currentPass().value, 11);
    QCOMPARE(bench().current().value, 2);
  }

  void itsPluginIsLoadedOnlyWithConsent() {
    open(example("lowering"));
    bench().setLoadOptions({.passPlugins = {DEMO_PLUGIN}});
    bench().setPipeline(*parsePipeline("lower-demo"));
    QVERIFY(runEnds());
    QVERIFY(handOver());
    QVERIFY(notice("consent").contains("load the plugin " DEMO_PLUGIN));
    QVERIFY(notice("run").contains("lower-demo"));
    // Saving it meanwhile loses nothing.
    QVERIFY(handOver());
    QVERIFY(click("Allow"));
    QVERIFY(runEnds());
    QCOMPARE(bench().steps().size(), 2);
    QCOMPARE(notice("consent"), "");
    open(example("validation"));
    QCOMPARE(bench().loadOptions(), LoadOptions());
    QCOMPARE(bench().pipeline().preset, "default");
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
    QVERIFY(says("one pipeline"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::SharingTest)
#include "sharing_test.moc"
