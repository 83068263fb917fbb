#include "tests/window/window_test.h"

#include <QClipboard>
#include <QMessageBox>

namespace passlens::test {

class EditingTest : public WindowTest {
  Q_OBJECT

  void typeAtTheStart(const QString& text) const {
    press("Ctrl+3");
    press("Ctrl+Home");
    type(text);
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void anEditRunsAgainAndCanBeUndoneAndSaved() {
    const QString path = open(knownCase("tanh_then_exp"));
    typeAtTheStart("x");
    QVERIFY(tabs->isWindowModified());
    QVERIFY(eventually([&] { return notice("kind").contains("dialect xfunc"); }));
    press("Ctrl+Z");
    QVERIFY(!tabs->isWindowModified());
    QVERIFY(eventually(
        [&] { return notice("run").isEmpty() && bench().timeline().steps().size() == 18; }));

    type("// note\r");
    press("Ctrl+S");
    QCOMPARE(contentOf(path), "// note\n" + knownCase("tanh_then_exp"));
    QVERIFY(!tabs->isWindowModified());
  }

  void aChangeOnDiskRunsAgainAtTheSameStep() {
    open(example("lowering"));
    bench().timeline().goTo(at("tosa-to-linalg"));
    scratch->write("model.mlir", example("approximation"));
    QVERIFY(eventually([&] { return textOf(views().ir->edit()).contains("math.erf"); }));
    QVERIFY(irShows("tosa-to-linalg"));
  }

  void aChangeOnDiskNeverOverwritesEdits() {
    open(example("lowering"));
    typeAtTheStart("// mine ");
    scratch->write("model.mlir", example("approximation"));
    QVERIFY(eventually([&] { return notice("disk").contains("Your edits are kept"); }));
    QVERIFY(textOf(views().source->edit()).startsWith("// mine "));

    QVERIFY(click("Load the file"));
    QCOMPARE(textOf(views().source->edit()), example("approximation"));
    views().source->edit()->undo();
    QCOMPARE(bench().document().source().bytes, "// mine " + example("lowering"));
  }

  void closingAsksAboutEdits() {
    open(example("lowering"));
    typeAtTheStart(" ");
    QTimer::singleShot(0, this, [] {
      qobject_cast<QMessageBox*>(QApplication::activeModalWidget())
          ->button(QMessageBox::Cancel)
          ->click();
    });
    QVERIFY(!tabs->close());
    QVERIFY(bench().document().isModified());
  }

  void weightsLineEndsAndAByteOrderMarkSurviveAnEdit() {
    const QByteArray text = "%0 = arith.constant dense<\"0x" + QByteArray(1 << 22, 'A') +
                            "\"> : tensor<524288xf32>\r\n";
    const QString path = open("\xef\xbb\xbf" + text);
    press("Ctrl+3");
    QVERIFY(eventually([&] { return views().source->showsContent(); }));
    typeAtTheStart("// note\r");
    QVERIFY(views().source->edit()->length() < 200);
    press("Ctrl+S");
    QVERIFY(contentOf(path) == "\xef\xbb\xbf// note\r\n" + text);
    press("Ctrl+A");
    press("Ctrl+C");
    QVERIFY(QApplication::clipboard()->text().toUtf8().endsWith(text));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::EditingTest)
#include "editing_test.moc"
