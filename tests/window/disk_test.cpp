#include "tests/window/window_test.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>

#include <csignal>
#include <sys/fsuid.h>
#include <sys/resource.h>

namespace passlens::test {

class DiskTest : public WindowTest {
  Q_OBJECT

  QString openAndEdit() const {
    QString path = open(example("lowering"));
    press("Ctrl+3");
    type("// mine ");
    return path;
  }
  bool hasMyEdits() const {
    return bench().document().source().bytes == "// mine " + example("lowering") &&
           bench().document().isModified();
  }
  QStringList draftFiles() const {
    return QDir(scratch->filePath("passlens/drafts")).entryList({"*.draft"});
  }

  /// Another process edits the file in its window, and is killed.
  void editAndDie(const QString& path) const {
    QProcess victim;
    victim.setProcessEnvironment([&] {
      QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
      environment.insert("VICTIM_FILE", path);
      return environment;
    }());
    victim.start(QCoreApplication::applicationFilePath(),
                 {"-platform", "offscreen", "editAsVictim"});
    QVERIFY(eventually([&] { return !draftFiles().isEmpty(); }));
    QVERIFY(Drafts::orphans().isEmpty());
    victim.kill();
    QVERIFY(victim.waitForFinished());
  }

private slots:
  void init() { startWindow(); }
  void cleanup() { tabs.reset(); }

  void editAsVictim() {
    const QString path = qEnvironmentVariable("VICTIM_FILE");
    if (path.isEmpty())
      QSKIP("Other tests run this in a process of its own.");
    qputenv("XDG_DATA_HOME", QFile::encodeName(QFileInfo(path).path()));
    scratch->remove();
    window->files().open(path);
    bench().document().edit("// mine " + example("lowering"));
    eventually([] { return false; });
  }

  void editsComeBackAfterTheWindowIsKilled() {
    const QString path = scratch->write("model.mlir", example("lowering"));
    editAndDie(path);
    window->files().open(path);
    QVERIFY(hasMyEdits());
    QVERIFY(notice("draft").contains("are back"));
    QCOMPARE(contentOf(path), example("lowering"));
    QVERIFY(window->files().save());
    QVERIFY(eventually([&] { return draftFiles().isEmpty(); }));
  }

  void theyAreOfferedAtTheStartThoughTheFileIsGone() {
    const QString path = scratch->write("model.mlir", example("lowering"));
    editAndDie(path);
    QFile::remove(path);
    restartWindow();
    QVERIFY(click("Restore them"));
    QVERIFY(hasMyEdits());
    QVERIFY(notice("disk").contains("has been removed"));
  }

  void editsThatAreDiscardedForAFileThatDoesNotOpenKeepTheirDraft() {
    openAndEdit();
    QVERIFY(eventually([&] { return !draftFiles().isEmpty(); }));
    QTimer::singleShot(0, [] {
      qobject_cast<QMessageBox*>(QApplication::activeModalWidget())
          ->button(QMessageBox::Discard)
          ->click();
    });
    window->files().open(scratch->filePath("missing.mlir"));
    QVERIFY(hasMyEdits());
    // Its end waits for the disk.
    tabs.reset();
    QCOMPARE(draftFiles().size(), 1);
  }

  void aWorkspaceWithADotInItsNameReplacesNoneUnasked() {
    open(example("lowering"));
    const QString older = scratch->write("t.v2.passlens", "older");
    for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
      QString question;
      QTimer user;
      connect(&user, &QTimer::timeout, [&] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
          question = box->text();
          box->button(answer)->click();
        } else if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
          dialog->findChild<QLineEdit*>("fileNameEdit")->setText(scratch->filePath("t.v2"));
          question.isEmpty() ? static_cast<QDialog*>(dialog)->accept() : dialog->reject();
        }
      });
      user.start(10);
      window->files().workspaces().askAndSave();
      QVERIFY(question.startsWith("t.v2.passlens exists"));
      backgroundPool().waitForDone();
      QCOMPARE(contentOf(older) == "older", answer == QMessageBox::No);
    }
  }

  void anExportDoesNotReplaceTheOpenFile() {
    const QString path = open(example("lowering"));
    press("Ctrl+E");
    QVERIFY(eventually([&] { return named<QLineEdit>("Destination"); }));
    named<QLineEdit>("Destination")->setText(path);
    QVERIFY(click("Replace"));
    QVERIFY(eventually([&] { return notice("export").contains("is the same file as the input"); }));
    QCOMPARE(contentOf(path), example("lowering"));
  }

  void aChangeToAFileThatAPassReadsRunsThePassesAgain() {
    const QString number = scratch->write("number", "1");
    const QString plugin = scratch->filePath("plugin.so");
    QVERIFY(QFile::copy(DEMO_PLUGIN, plugin));
    bench().settings().setLoadOptions({.passPlugins = {plugin}});
    bench().settings().setPipeline(*parsePipeline("read-number{file=" + number + '}'));
    open("func.func @f() -> i32 {\n%0 = arith.constant 0 : i32\nreturn %0 : i32 }");
    press("Alt+End");
    const auto shows = [&](const char* text) {
      return eventually([&] { return textOf(views().ir->edit()).contains(text); }) && runEnds();
    };
    QVERIFY(shows("constant 1 "));
    scratch->write("number", "2");
    QVERIFY(shows("constant 2 "));
    QVERIFY(QFile::remove(plugin));
    scratch->write("plugin.so", "no library");
    QVERIFY(eventually([&] { return notice("run").contains("annot load a plugin"); }));
  }

  void aFileThatAPassWritesStartsNoEndlessRuns() {
    const QString snapshot = scratch->write("snapshot.mlir", "");
    bench().settings().setPipeline(
        *parsePipeline("snapshot-op-locations{filename=" + snapshot + '}'));
    open(example("lowering"));
    QCOMPARE(notice("run file"), snapshot + " has changed since this run began.");
    QVERIFY(!bench().passes().isRunning());
  }

  void theyDoNotHideThatTheFileHasChanged() {
    const QString path = scratch->write("model.mlir", example("lowering"));
    editAndDie(path);
    window->files().open(scratch->write("model.mlir", example("validation")));
    QVERIFY(hasMyEdits());
    QVERIFY(notice("disk").contains("has changed on disk"));
  }

  void aDraftOfVersionOneIsRead() {
    QDir(scratch->path()).mkpath("passlens/drafts");
    scratch->write("passlens/drafts/a.draft", R"({"base":"","path":"-","version":1})"
                                              "\n// mine " +
                                                  example("lowering"));
    restartWindow();
    QVERIFY(click("Restore them"));
    QVERIFY(hasMyEdits());
  }

  void aFullDiskLosesNeitherTheFileNorTheEdits() {
    const QString path = open(example("lowering"));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{300, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    bench().document().edit("// mine " + example("lowering"));
    const bool isSaved = window->files().save();
    const bool warnsOfCrash =
        eventually([&] { return notice("backup").contains("would not outlive a crash"); });
    setrlimit(RLIMIT_FSIZE, &usual);
    QVERIFY(!isSaved && warnsOfCrash);
    QVERIFY(notice("file").contains("File too large") &&
            notice("file").contains("edits are still here"));
    QCOMPARE(contentOf(path), example("lowering"));
    QVERIFY(hasMyEdits());
  }

  void norDoesAReadOnlyFolder() {
    const QString path = openAndEdit();
    const auto usual = QFile::permissions(scratch->path());
    QFile::setPermissions(scratch->path(),
                          QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
    // Root may write anywhere. For anyone else this does nothing.
    const int owner = setfsuid(65534);
    const bool isSaved = window->files().save();
    setfsuid(owner);
    QFile::setPermissions(scratch->path(), usual);
    QVERIFY(!isSaved);
    QVERIFY(notice("file").contains("Permission denied"));
    QCOMPARE(contentOf(path), example("lowering"));
    QVERIFY(hasMyEdits());
  }

  void aLargeFileOutlivesItsRemovalAndFollowsARewrite() {
    const QByteArray large =
        example("lowering") + ("// " + QByteArray(1000, 'x') + '\n').repeated(17'000);
    const QString path = open(large);
    QVERIFY(bench().document().source().mapped);
    // As mlir-opt does to its output when it fails.
    QVERIFY(QFile::resize(path, 0) && QFile::remove(path));
    QVERIFY(eventually([&] { return notice("disk").contains("has been removed"); }));
    press("F5");
    QVERIFY(runEnds());
    QCOMPARE(bench().timeline().steps().size(), 18);
    QVERIFY(click("Save it"));
    QCOMPARE(contentOf(path), large);

    window->files().open(path);
    const Source before = bench().document().source();
    scratch->write("model.mlir", example("validation"));
    QVERIFY(before.bytes == large);
    QVERIFY(eventually([&] { return bench().timeline().problems().size() == 3; }));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::DiskTest)
#include "disk_test.moc"
