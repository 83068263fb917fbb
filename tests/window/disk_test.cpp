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
  void cleanup() { window.reset(); }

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
    window.reset();
    QCOMPARE(draftFiles().size(), 1);
  }

  void aWorkspaceWithADotInItsNameReplacesNoneUnasked() {
    open(example("lowering"));
    const QString older = scratch->write("t.v2.passlens", "older");
    QStringList offered;
    QTimer user;
    connect(&user, &QTimer::timeout, [&] {
      auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
      if (!dialog)
        return;
      offered += dialog->selectedFiles();
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(scratch->filePath("t.v2"));
      offered.size() == 1 ? static_cast<QDialog*>(dialog)->accept() : dialog->reject();
    });
    user.start(10);
    window->files().workspaces().askAndSave();
    QCOMPARE(offered.last(), older);
    backgroundPool().waitForDone();
    QCOMPARE(contentOf(older), "older");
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
    QFile::remove(path);
    QVERIFY(eventually([&] { return notice("disk").contains("has been removed"); }));
    press("F5");
    QVERIFY(runEnds());
    QCOMPARE(bench().steps().size(), 18);
    QVERIFY(click("Save it"));
    QCOMPARE(contentOf(path), large);

    window->files().open(path);
    const QByteArray before = bench().document().source().bytes;
    scratch->write("model.mlir", example("validation"));
    QCOMPARE(before[before.size() - 2], '\0');
    QVERIFY(eventually([&] { return bench().problems().size() == 3; }));
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::DiskTest)
#include "disk_test.moc"
