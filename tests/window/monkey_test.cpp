#include "tests/support/programs.h"
#include "tests/window/window_test.h"

#include <QDialog>
#include <QMessageBox>
#include <QRandomGenerator>

#include <csignal>

namespace passlens::test {

/// MONKEY_SEED and MONKEY_ACTS choose another run, or a longer one.
class MonkeyTest : public WindowTest {
  Q_OBJECT

  int below(qsizetype count) { return dice_.bounded(static_cast<int>(count)); }
  template <class T>
  T anyOf(const QList<T>& choices) {
    return choices[below(choices.size())];
  }

  template <class Widget>
  Widget* anyOnShow() {
    QList<Widget*> widgets = window->findChildren<Widget*>();
    widgets.removeIf(
        [](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return anyOf(widgets);
  }

  void openAnything() {
    const QByteArray log =
        runMlirOpt({"--pass-pipeline=builtin.module(func.func(tosa-to-linalg),cse)",
                    "--mlir-print-ir-after-all"},
                   example("lowering"))
            .err;
    window->files().open(scratch->write(
        QString("model%1.mlir").arg(below(3)),
        anyOf<QByteArray>(
            {example("validation"), example("decomposition_cases"), example("pad_folding_cases"),
             example("lowering"), example("approximation"), knownCase("slice_resource"),
             knownCase("hang_dead_loop"), knownCase("rescale_i64"), knownCase("reduce_max_neg_inf"),
             log, "func.func @f() {\n%0 = mine.op : i32\nreturn }"})));
  }

  void runCommand() {
    window->commands().update();
    QList<QAction*> commands = window->commands().all();
    commands.removeIf([](const QAction* command) {
      return !command->isEnabled() ||
             QStringList{"quit", "close-tab", "branch"}.contains(command->objectName());
    });
    QAction* command = anyOf(commands);
    acts_ += command->objectName();
    command->trigger();
  }

  void clickAnywhere() {
    QWidget* widget = below(3) == 0 ? anyOnShow<QAbstractButton>() : anyOnShow<QWidget>();
    const QPoint place(below(std::max(1, widget->width())), below(std::max(1, widget->height())));
    acts_ += "click on " + QString(widget->metaObject()->className());
    below(5) == 0 ? QTest::mouseDClick(widget, Qt::LeftButton, {}, place)
                  : QTest::mouseClick(widget, Qt::LeftButton, {}, place);
  }

  void killAnEngine() {
    const QByteArrayList engines =
        contentOf(QString("/proc/self/task/%1/children").arg(getpid())).trimmed().split(' ');
    if (const int engine = anyOf(engines).toInt(); engine > 0)
      kill(engine, anyOf<int>({SIGKILL, SIGSEGV}));
    acts_ += "kill";
  }

  void act() {
    const int roll = below(100);
    if (roll < 45)
      runCommand();
    else if (roll < 65)
      clickAnywhere();
    else if (roll < 77)
      QTest::keyClick(focused(),
                      anyOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right,
                                      Qt::Key_Return, Qt::Key_Space, Qt::Key_1, Qt::Key_PageDown}));
    else if (roll < 89)
      bench().timeline().goTo({below(bench().timeline().plan().size())});
    else if (roll < 96)
      killAnEngine();
    else
      openAnything();
    QTest::qWait(below(8) == 0 ? 60 : 0);
  }

  void dismissDialogs() {
    if (QWidget* popup = QApplication::activePopupWidget())
      popup->close();
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (auto* question = qobject_cast<QMessageBox*>(dialog);
        question && question->button(QMessageBox::Discard))
      question->button(QMessageBox::Discard)->click();
    else if (dialog)
      dialog->reject();
  }

  static QStringList wordsOf(const Graph& graph) {
    QStringList words;
    for (const GraphNode& node : graph.nodes)
      words << node.name << node.value << node.type;
    return words;
  }

  /// Once the views have caught up, holds them against a run that nobody has disturbed.
  void checkViews() {
    QTest::qWait(400);
    QVERIFY(eventually(
        [&] { return !bench().passes().isRunning() && !bench().timelines().isEntering(); }));
    const Step* step = bench().timeline().step(bench().timeline().current());
    if (!step || !step->hasIr) {
      views().reveal(views().ir);
      QVERIFY(eventually([&] { return !views().ir->message().isEmpty(); }));
      return;
    }
    auto calm = Session::start(bench().passes().session()->request(), bench().settings().limits());
    waitFor(calm->untilEnded());
    if (bench().timelines().isInsidePass()) {
      QVERIFY(calm->canEnter(bench().passes().current()));
      calm = calm->into(bench().passes().current());
      waitFor(calm->untilEnded());
    }
    // A view that was narrowed to a function must get all of the step back.
    bench().passes().setFunction({});
    const auto truth = waitFor(calm->ask(protocol::AskListing{bench().timeline().current()}));
    QVERIFY2(truth, truth ? "" : qPrintable(truth.error().message));
    const QString title = calm->titleOf(bench().timeline().current());
    // A view whose engine was killed twice says so in place of its content.
    const auto refuses = [](const Pane* pane) {
      return pane->message().contains("cannot be shown");
    };
    views().reveal(views().ir);
    QVERIFY(eventually([&] {
      return refuses(views().ir) || (views().ir->showsContent() && views().ir->title() == title &&
                                     textOf(views().ir->edit()) == truth->text);
    }));
    views().reveal(views().diff);
    QVERIFY(eventually(
        [&] { return !views().diff->message().isEmpty() || views().diff->isUpToDate(); }));
    if (views().diff->isUpToDate()) {
      QCOMPARE(views().diff->title(), title);
      QCOMPARE(textOf(views().diff->sides().editOn(Side::After)).simplified(),
               truth->text.simplified());
    }
    views().reveal(views().graph);
    QVERIFY(eventually([&] { return refuses(views().graph) || views().graph->isUpToDate(); }));
    if (views().graph->isUpToDate())
      QCOMPARE(wordsOf(views().graph->viewport().picture()->graph),
               wordsOf(*waitFor(calm->ask(protocol::AskGraph{bench().timeline().current()}))));
    ++checks_;
  }

  QRandomGenerator dice_{static_cast<quint32>(qEnvironmentVariableIntValue("MONKEY_SEED"))};
  QStringList acts_;
  int checks_ = 0;

private slots:
  void theWindowStaysWholeAndTruthful() {
    startWindow();
    // Files for a model that has none go to the working folder.
    QDir::setCurrent(scratch->path());
    bench().settings().setLimits({.seconds = 3});
    QTimer doorman;
    connect(&doorman, &QTimer::timeout, this, &MonkeyTest::dismissDialogs);
    doorman.start(20);
    open(example("lowering"));
    const int acts = std::max(600, qEnvironmentVariableIntValue("MONKEY_ACTS"));
    for (int count = 1; count <= acts && !QTest::currentTestFailed(); ++count) {
      act();
      if (count % 50 == 0)
        checkViews();
    }
    QVERIFY2(!QTest::currentTestFailed() && checks_ > 0,
             qPrintable(acts_.mid(acts_.size() - 30).join(", ")));
    tabs.reset();
  }
};

} // namespace passlens::test

QTEST_MAIN(passlens::test::MonkeyTest)
#include "monkey_test.moc"
