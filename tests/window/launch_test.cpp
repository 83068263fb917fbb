// The real program, under an X server and a window manager.

#include "tests/support/events.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QDir>
#include <QDockWidget>
#include <QMainWindow>
#include <QProcess>
#include <QSettings>
#include <QTest>

namespace passlens::test {

class LaunchTest : public QObject {
  Q_OBJECT

  std::optional<Scratch> scratch_;
  QProcess server_;
  QProcess manager_;
  QProcess program_;

  QString settingsPath() const { return scratch_->filePath("passlens/passlens.conf"); }

  static QByteArray xdotool(const QString& words) {
    return runProgram("xdotool", words.split(' ')).out;
  }

  void startDesktop(const QString& size) {
    server_.start("Xvfb", {"-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp"});
    QVERIFY(server_.waitForReadyRead(60'000));
    qputenv("DISPLAY", ':' + server_.readAll().trimmed());
    manager_.start("openbox", {"--startup", "echo ready"});
    QVERIFY(manager_.waitForReadyRead(60'000));
  }

  void launch(const QStringList& arguments) {
    program_.start(passlensPath(), arguments);
    QVERIFY(
        eventually([] { return xdotool("getactivewindow getwindowname").contains("Passlens"); }));
    // Nothing outside the program tells when it has taken in the manager's last word on its size.
    QTest::qWait(1000);
  }
  void launchOnModel() { launch({scratch_->write("model.mlir", example("lowering"))}); }

  /// Returns the docks' state as it was stored.
  QByteArray quit() {
    xdotool("key ctrl+q");
    return program_.waitForFinished(60'000) && program_.exitCode() == 0
               ? QSettings(settingsPath(), QSettings::IniFormat).value("window/docks").toByteArray()
               : "it did not quit";
  }

  /// The docks' places as Qt reads the state, in a window that has all the room. The state's bytes
  /// also hold the docks' least sizes, which follow what the views happen to show.
  static QMap<QString, QRect> placesIn(const QByteArray& state) {
    QMainWindow window;
    window.setCentralWidget(new QWidget);
    for (const char* name : {"Timeline", "Details", "Graph", "Inspector"}) {
      auto* dock = new QDockWidget(&window);
      dock->setObjectName(name);
      window.addDockWidget(Qt::LeftDockWidgetArea, dock);
    }
    window.resize(4000, 2000);
    window.show();
    QMap<QString, QRect> places;
    if (window.restoreState(state))
      for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
        places[dock->objectName()] = dock->geometry();
    return places;
  }

  static int widthIn(const QByteArray& state, const QString& name) {
    return placesIn(state).value(name).width();
  }

private slots:
  void init() {
    scratch_.emplace();
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
      qputenv(variable, QFile::encodeName(scratch_->path()));
    qputenv("QT_QPA_PLATFORM", "xcb");
  }

  void cleanup() {
    for (QProcess* process : {&program_, &manager_, &server_}) {
      process->terminate();
      process->waitForFinished();
    }
  }

  void theWindowComesBackAsItWasLeft_data() {
    QTest::addColumn<QString>("screen");
    QTest::newRow("a window of its own size") << "1920x1080";
    QTest::newRow("a maximized window") << "1366x768";
  }

  void theWindowComesBackAsItWasLeft() {
    QFETCH(QString, screen);
    startDesktop(screen);
    launchOnModel();
    const int usual = widthIn(quit(), "Timeline");
    QVERIFY2(usual > 300, qPrintable(QString::number(usual)));

    launchOnModel();
    const QByteArray window = xdotool("getactivewindow").trimmed();
    xdotool(
        QString("mousemove --window %1 %2 300 mousedown 1 sleep 0.2 mousemove_relative 30 0 sleep "
                "0.2 mousemove_relative 30 0 sleep 0.2 mouseup 1 sleep 0.2")
            .arg(QString(window))
            .arg(usual));
    const QByteArray geometry =
        xdotool("getactivewindow getwindowgeometry").split('\n').mid(1).join();
    const QByteArray chosen = quit();
    QCOMPARE(widthIn(chosen, "Timeline"), usual + 60);

    // A launch without a file brings the last tab back, and may be quit while that loads.
    launch({});
    QCOMPARE(placesIn(quit()).values(), placesIn(chosen).values());
    launchOnModel();
    QCOMPARE(xdotool("getactivewindow getwindowgeometry").split('\n').mid(1).join(), geometry);
    QCOMPARE(placesIn(quit()).values(), placesIn(chosen).values());
  }

  void shrunkenDocksOfVersionOneGetTheirRoomBack() {
    startDesktop("1920x1080");
    QDir(scratch_->path()).mkdir("passlens");
    scratch_->write("passlens/passlens.conf", contentOf(CASES "/version1.conf"));
    const QByteArray stored =
        QSettings(settingsPath(), QSettings::IniFormat).value("window/docks").toByteArray();
    QCOMPARE(widthIn(stored, "Timeline"), 200);
    launchOnModel();
    const QByteArray mended = quit();
    QVERIFY(widthIn(mended, "Timeline") > 300);
    QVERIFY(widthIn(mended, "Graph") > 400);
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::LaunchTest)
#include "launch_test.moc"
