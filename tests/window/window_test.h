#pragma once

#include "app/window/tabbed_window.h"
#include "tests/support/events.h"
#include "tests/support/scratch.h"
#include "widgets/style/theme.h"

#include <QAbstractButton>
#include <QSettings>
#include <QTest>

namespace passlens::test {

/// Gives each test a fresh window, settings and folder, and the means to act as its user.
class WindowTest : public QObject {
protected:
  void startWindow() {
    scratch.emplace();
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch->path());
    qputenv("XDG_DATA_HOME", QFile::encodeName(scratch->path()));
    applyTheme(ThemeChoice::Light);
    restartWindow();
  }

  /// A file that a test opens replaces the open one, unless `hasTabs`.
  void restartWindow(bool hasTabs = false) {
    tabs = std::make_unique<TabbedWindow>();
    tabs->start(hasTabs ? QStringList() : QStringList{""});
    followFrontTab();
    if (!hasTabs)
      window->files().openBeside = {};
    connect(&tabs->bar(), &QTabBar::currentChanged, this, &WindowTest::followFrontTab);
    tabs->showNormal();
    tabs->resize(1366, 768);
    tabs->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(tabs.get()));
  }

  void followFrontTab() { window = &tabs->front(); }

  Workbench& bench() const { return window->workbench(); }
  Views& views() const { return window->views(); }
  QString notice(const QString& topic) const { return window->notices().textOf(topic); }
  static QByteArray textOf(const CodeEdit* edit) {
    return QByteArrayView(edit->bytes()).toByteArray();
  }

  bool runEnds() const {
    return eventually([this] { return !bench().passes().isRunning(); });
  }

  /// Returns the file's path once the run is over.
  QString open(const QByteArray& source) const {
    QString path = scratch->write("model.mlir", source);
    window->files().open(path);
    return runEnds() ? path : QString();
  }

  bool irShows(int step) const {
    return eventually([&] {
      return views().ir->showsContent() &&
             views().ir->title().startsWith(QString("Step %1 ").arg(step));
    });
  }

  /// The first use of a pass in the present plan, or -1.
  StepIndex at(const QString& pass) const {
    const auto step = findStep(bench().passes().plan(), pass);
    return step ? *step : StepIndex{-1};
  }

  bool irShows(const char* pass) const {
    return eventually([&] { return at(pass).value >= 0; }) && irShows(at(pass).value);
  }

  QWidget* focused() const {
    return QApplication::focusWidget() ? QApplication::focusWidget() : tabs.get();
  }
  void press(const char* keys) const { QTest::keySequence(focused(), QKeySequence(keys)); }
  void type(const QString& text) const { QTest::keyClicks(focused(), text); }

  /// The widget on show that has this accessible name, or null.
  template <class Widget>
  Widget* named(const QString& name) const {
    for (Widget* widget : tabs->findChildren<Widget*>())
      if (widget->isVisible() && widget->accessibleName() == name)
        return widget;
    return nullptr;
  }

  /// Waits for the button to appear.
  bool click(const QString& title) const {
    return eventually([&] {
      for (QAbstractButton* button : tabs->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && (button->text() == title || button->accessibleName() == title)) {
          QTest::mouseClick(button, Qt::LeftButton);
          return true;
        }
      }
      return false;
    });
  }

  std::optional<Scratch> scratch;
  std::unique_ptr<TabbedWindow> tabs;
  /// The tab in front.
  MainWindow* window = nullptr;
};

} // namespace passlens::test
