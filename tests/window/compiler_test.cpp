#include "app/window/record_actions.h"
#include "tests/window/window_test.h"

#include <QInputDialog>
#include <QLabel>

namespace passlens::test {

class CompilerTest : public WindowTest {
  Q_OBJECT

  bool someLabelSays(const QString& text) const {
    return eventually([&] {
      return std::ranges::any_of(tabs->findChildren<QLabel*>(),
                                 [&](const QLabel* label) { return label->text() == text; });
    });
  }
  bool selectionHas(const QString& name) const {
    return eventually([&] {
      return std::ranges::count(bench().passes().selection().history().relatives, name,
                                &Relative::name) > 0;
    });
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void aFortranLineLeadsThroughItsPatternToItsInstructions() {
    scratch->write("norm.f90", contentOf(pathOfCase("norm.f90")));
    auto* recorder = window->findChild<RecordActions*>();
    recorder->record("true", scratch->filePath("norm.plrec"));
    QVERIFY(eventually([&] { return notice("record").contains("passlens::record"); }));
    recorder->record(FLANG " -O2 -c norm.f90", scratch->filePath("norm.plrec"));
    QVERIFY(eventually([&] { return bench().document().isOpen(); }) && runEnds());
    QVERIFY(someLabelSays("MLIR 22.1.8 in flang-22"));
    press("Ctrl+3");
    QVERIFY(eventually([&] { return views().code->isVisible() && views().code->showsContent(); }));
    views().code->edit()->setFocus();
    press("Ctrl+Home");
    press("Down");
    press("Down");
    QVERIFY(selectionHas("hlfir.sum"));
    QVERIFY(selectionHas("llvm.fadd"));

    const auto expands = [](const Step& step) { return step.countOf("hlfir.sum") == 0; };
    const StepIndex pass = std::ranges::find_if(bench().passes().steps(), expands)->index;
    press("Ctrl+1");
    bench().timelines().enter(pass, [](const RewriteList& list) {
      return StepIndex{std::ranges::find(list.rewrites, "hlfir.sum", &Rewrite::opName)->index};
    });
    QVERIFY(eventually([&] { return notice("command").contains("norm.f90"); }));
    QVERIFY(QFile::remove(scratch->filePath("norm.o")));
    QVERIFY(click("Run it"));
    QVERIFY(eventually([&] {
      return bench().timelines().isInsidePass() && views().ir->showsContent() &&
             views().ir->title().startsWith("Rewrite");
    }));
    QVERIFY(!textOf(views().ir->edit()).contains("hlfir.sum"));
    QVERIFY(QFile::exists(scratch->filePath("norm.o")));
    QCOMPARE(notice("command"), "");
    QVERIFY(selectionHas("hlfir.sum"));
    open(example("lowering"));
    QVERIFY(!bench().settings().config().loading.mayRunCommand);
  }

  void aRebuiltToolRunsAgainAndIsComparedWithTheLastBuild() {
    const QString tool = scratch->script("my-opt", "exec " MLIR_OPT R"( "$@")");
    bench().settings().setLoadOptions({.optTool = tool});
    bench().settings().setPipeline(*parsePipeline("cse,tosa-to-linalg"));
    open(knownCase("tanh_then_exp"));
    QVERIFY(someLabelSays("MLIR 22.1.8 in my-opt"));
    bench().passes().goTo({2});
    bench().passes().selection().pick({.source = {3, 0}});
    scratch->script("my-opt", "sed s/tosa.exp/tosa.log/ | " MLIR_OPT R"( "$@")");
    QVERIFY(eventually([&] { return notice("rebuilt").contains("my-opt was rebuilt"); }));
    QCOMPARE(bench().passes().current().value, 2);
    QCOMPARE(bench().passes().selection().source().line, 3);
    QVERIFY(click("Compare the builds"));
    QVERIFY(eventually([&] { return views().compare->summary().contains("differ"); }));
  }

  void anOptToolsPassesAreInTheEditor() {
    bench().settings().setLoadOptions({.optTool = FIR_OPT});
    PassCatalog catalog;
    catalog.load(bench().settings().config().loading);
    QVERIFY(eventually([&] { return catalog.find("bufferize-hlfir") != nullptr; }));
    QVERIFY(!catalog.find("tosa-to-linalg"));
  }

  void aTestCommandFindsTheWrongStepAndIsNeverStored() {
    open(knownCase("tanh_then_exp"));
    press("Ctrl+Alt+B");
    auto* dialog = window->findChild<QInputDialog*>();
    dialog->setTextValue(scratch->script("no-tosa-exp", R"(grep -q tosa.exp "$1")"));
    dialog->accept();
    QVERIFY(eventually([&] {
      return notice("verdict").contains(
          "(tosa-to-linalg) is the first that fails the test, at the tosa.exp of line 3");
    }));
    const QString saved = scratch->filePath("saved.passlens");
    QVERIFY(writeWorkspace(saved, waitFor(bench().workspace())));
    QVERIFY(!contentOf(saved).contains("no-tosa-exp"));
  }

  void aFailedCheckLineSelectsTheOpThatItMissed() {
    open(R"(// RUN: mlir-opt %s --cse | FileCheck %s
// CHECK: %0 = arith.subi %arg0, %arg0 : i8
func.func @f(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
})");
    QVERIFY(click("Use them"));
    QVERIFY(eventually([&] { return bench().passes().problems().size() == 1; }));
    QCOMPARE(bench().passes().problems()[0].subject.source.line, 2);
    press("F8");
    QVERIFY(selectionHas("arith.addi"));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::CompilerTest)
#include "compiler_test.moc"
