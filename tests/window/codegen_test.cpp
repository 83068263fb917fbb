#include "tests/window/window_test.h"

#include <QMessageBox>

namespace passlens::test {

class CodegenTest : public WindowTest {
  Q_OBJECT

  /// Opens the example with its schedule in a file of its own.
  void openWithSchedule() {
    const QByteArray whole = example("slow_kernel");
    const qsizetype start = whole.indexOf("!op =");
    schedule_ = scratch->write("schedule.mlir", whole.sliced(start));
    open(whole.first(start));
    Pipeline pipeline = bench().passes().inputInfo().runLines[0].pipeline;
    pipeline.passes.prepend({"transform-preload-library", "transform-library-paths=" + schedule_});
    bench().settings().setPipeline(pipeline);
    QVERIFY(runEnds());
    bench().passes().goTo({2});
    QVERIFY(
        eventually([&] { return views().script->isVisible() && views().script->showsContent(); }));
  }
  static void putCursor(CodeEdit* edit, const char* text, int shift = 0) {
    edit->setFocus();
    edit->moveTo(static_cast<int>(edit->bytes().find(text)) + shift);
    emit edit->userMoved();
  }
  void retype(const char* text, const QString& replacement) const {
    putCursor(views().script->edit(), text);
    for (size_t count = std::strlen(text); count > 0; --count)
      press("Delete");
    type(replacement);
  }
  bool machineCodeShows(const char* title) const {
    return eventually([&] {
      return views().machineCode->isVisible() && views().machineCode->title().startsWith(title) &&
             views().machineCode->title().contains("instructions");
    });
  }
  static QString selectedText(const CodeEdit* edit) {
    QString text;
    for (const int line : edit->selectedLines())
      text += edit->text(line - 1);
    return text;
  }

  QString schedule_;

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void llvmIrAndAssemblyFollowTheLastPassWithTheSelection() {
    open(example("lowering"));
    bench().passes().selection().pick({.source = {8, 0}});
    press("Alt+End");
    press("Alt+Right");
    QVERIFY(machineCodeShows("LLVM IR"));
    CodeEdit* edit = views().machineCode->edit();
    QVERIFY(eventually([&] { return selectedText(edit).contains("fsub"); }));
    QVERIFY(!selectedText(edit).contains("fdiv"));
    QVERIFY(views().machineCode->caveat().contains("finished the lowering"));
    press("Alt+Right");
    press("Alt+Right");
    QVERIFY(machineCodeShows("Assembly"));
    QCOMPARE(views().timeline->currentItem()->text(0), "Assembly");
    QVERIFY(!window->commands()["next"]->isEnabled());
    QVERIFY(selectedText(edit).contains("sub"));
    putCursor(edit, edit->bytes().find("fdiv") != std::string_view::npos ? "fdiv" : "divs");
    QVERIFY(eventually([&] { return bench().passes().selection().source().line == 11; }));
    for (int stage = 0; stage < 3; ++stage)
      press("Alt+Left");
    QVERIFY(irShows("approximate-math"));
    QVERIFY(eventually([&] { return selectedText(views().ir->edit()).contains("arith.divf"); }));
  }

  void anOpThatWasNeverLoweredIsAProblemAtItsLine() {
    bench().settings().setPipeline(*parsePipeline("cse"));
    open(example("lowering"));
    window->commands()["show-assembly"]->trigger();
    QVERIFY(eventually([&] { return !bench().passes().problems().isEmpty(); }));
    const Problem problem = bench().passes().problems().first();
    QCOMPARE(problem.subject.source.line, 7);
    QCOMPARE(problem.headline(), "tosa.reduce_max: was never lowered; tosa-to-linalg lowers it");
    press("Alt+8");
    QVERIFY(eventually([&] { return views().profile->summary().contains("There is no time"); }));
  }

  void theProfileIsInTheTableTheGuttersAndTheGraph() {
    bench().settings().setPipeline({.preset = "to-llvm"});
    open(example("slow_kernel").split('!')[0]);
    press("Ctrl+I, H");
    const Heat& heat = views().graph->viewport().look().heat;
    QVERIFY(eventually([&] { return !heat.empty(); }));
    // A sample may fall on the return as well, but only the matmul is hot.
    const QList<OpShare> sampled = bench().profiler().profile()->ops;
    QCOMPARE(std::ssize(heat), sampled.size());
    const FoldKey matmul{NodeKind::Op, sampled.first().op.subject.op};
    for (const auto& [node, own] : heat)
      QCOMPARE(own.share == 1, node == matmul);
    QVERIFY(heat.contains(matmul));
    QVERIFY(views().ir->edit()->labelAt(3).endsWith('%'));
    press("Ctrl+3");
    QVERIFY(eventually([&] { return views().source->edit()->labelAt(9).endsWith('%'); }));
    press("Alt+8");
    QVERIFY(eventually([&] { return views().profile->summary().contains("median of"); }));
    QCOMPARE(named<QTreeWidget>("Shares of the time")->topLevelItem(0)->text(2), "linalg.matmul");
    QVERIFY(eventually([&] { return !bench().passes().problems().isEmpty(); }));
    QCOMPARE(bench().passes().problems().first().subject.source.line, 9);
    QCOMPARE(bench().passes().problems().first().opName, "linalg.matmul");

    press("Alt+9");
    QVERIFY(
        eventually([&] { return views().memory->summary().contains("192.1 KiB at its peak"); }));
    auto* buffers = named<QTreeWidget>("Allocations and copies");
    buffers->setCurrentItem(buffers->findItems("copy", Qt::MatchExactly, 1).first());
    QVERIFY(click("Why this copy?"));
    ExplainView& explanation = views().inspector->explanation();
    QVERIFY(eventually([&] {
      return explanation.showsContent() && explanation.panel().figure().title == "Why this copy?";
    }));
  }

  void aFillOfTheUsersFileHasItsHeat() {
    open(R"(
func.func @f(%x: f32) -> tensor<512x512xf32> {
  %empty = tensor.empty() : tensor<512x512xf32>
  %full = linalg.fill ins(%x : f32) outs(%empty : tensor<512x512xf32>) -> tensor<512x512xf32>
  return %full : tensor<512x512xf32>
})");
    press("Ctrl+I, H");
    QVERIFY(eventually([&] { return static_cast<bool>(bench().profiler().profile()); }));
    const InputOp hottest = bench().profiler().profile()->ops.value(0).op;
    QCOMPARE(hottest.name, "linalg.fill");
    QVERIFY(eventually([&] {
      return views().graph->viewport().look().heat.contains({NodeKind::Op, hottest.subject.op});
    }));
  }

  void anotherTileSizeShowsNewLoopsAssemblyAndTimeWithoutAClick() {
    openWithSchedule();
    const QByteArray onDisk = contentOf(schedule_);
    retype("1, 16, 1", "4, 16, 1");
    QVERIFY(
        eventually([&] { return views().profile->summary().contains("Against the previous"); }));
    QVERIFY(!views().profile->summary().contains("the same"));
    QVERIFY(eventually([&] { return textOf(views().ir->edit()).contains("vector<4x16xf32>"); }));
    QVERIFY(
        eventually([&] { return views().profile->assembly().title().contains("instructions"); }));
    QVERIFY(views().ir->isVisible() && views().profile->assembly().isVisible());
    QVERIFY(views().script->edit()->hasFocus());
    QCOMPARE(contentOf(schedule_), onDisk);

    // Saving runs the passes again, and keeps what the time is compared with.
    const std::shared_ptr<Session> edited = bench().passes().session();
    press("Ctrl+S");
    QCOMPARE(contentOf(schedule_), QByteArray(onDisk).replace("1, 16, 1", "4, 16, 1"));
    QVERIFY(eventually([&] { return bench().passes().session() != edited; }));
    QVERIFY(
        eventually([&] { return views().profile->summary().contains("Against the previous"); }));
    QVERIFY(!views().profile->summary().contains("the same"));
    QVERIFY(click("Compare"));
    QVERIFY(eventually([&] { return views().compare->summary().contains("first differs"); }));
  }

  void aHandleSelectsItsOpsAndAnEditReturnsToTheSameTransformOp() {
    openWithSchedule();
    CodeEdit* script = views().script->edit();
    putCursor(script, "tile_using_for");
    press("Alt+Shift+I");
    QVERIFY(eventually([&] { return views().ir->title().contains("tile_using_for"); }));
    QVERIFY(selectedText(script).contains("tile_using_for"));
    putCursor(script, "%tile", 1);
    QVERIFY(eventually([&] { return selectedText(views().ir->edit()).contains("linalg.matmul"); }));
    QVERIFY(selectedText(views().ir->edit()).contains("tensor<1x16xf32>"));
    putCursor(script, "%nest", 1);
    QCOMPARE(views().script->remark(), "%nest holds 3 ops at rewrite 6.");
    QVERIFY(eventually([&] { return selectedText(views().ir->edit()).count("= scf.for") == 3; }));

    retype("1, 16, 1", "2, 16, 1");
    QVERIFY(eventually([&] {
      return views().ir->title().startsWith("Rewrite 6 ") &&
             textOf(views().ir->edit()).contains("vector<2x16xf32>");
    }));
  }

  void anErrorShowsInTheScriptAndItsEditsAreNotLost() {
    openWithSchedule();
    retype("%matmul tile_sizes", "%nothing tile_sizes");
    QVERIFY(
        eventually([&] { return views().script->edit()->annotation(4).contains("undeclared"); }));
    QVERIFY(eventually([&] { return !QDir(scratch->filePath("passlens/drafts")).isEmpty(); }));
    QVERIFY(waitFor(bench().workspace()).config.editedFiles.value(0).text.contains("%nothing"));
    QString question;
    QTimer::singleShot(0, this, [&] {
      auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
      question = box->text();
      box->button(QMessageBox::Cancel)->click();
    });
    QVERIFY(!window->files().mayLeaveDocument());
    QCOMPARE(question, "Save the changes to schedule.mlir?");
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::CodegenTest)
#include "codegen_test.moc"
