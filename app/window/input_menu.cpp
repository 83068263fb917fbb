#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/model/common/words.h"
#include "core/model/formats/test_file.h"
#include "core/model/pipeline/opt_spelling.h"

#include <QAction>
#include <QFileDialog>

namespace passlens {
namespace {

void changeOptions(Workbench& bench, const std::function<void(LoadOptions&)>& change) {
  LoadOptions options = bench.settings().config().loading;
  change(options);
  bench.settings().setLoadOptions(options);
}

Notice::Offer offerOf(MainWindow& window, const QString& title, const char* command) {
  return {title, [&window, command] { window.commands()[command]->trigger(); }};
}

Notice noticeOfKind(MainWindow& window) {
  Workbench& bench = window.workbench();
  const InputInfo& inputInfo = bench.passes().inputInfo();
  if (inputInfo.source.isForReadingOnly())
    return {Severity::Warning,
            inputInfo.dialectNote() +
                " A dialect plugin, your own opt tool, or the file in generic form turns them on.",
            {offerOf(window, "Load a plugin…", "dialect-plugin"),
             offerOf(window, "Choose an opt tool…", "opt-tool")}};
  if (inputInfo.source.isExact)
    return {Severity::Remark, inputInfo.lack};
  if (inputInfo.source.isLog())
    return {Severity::Remark, "This is a log, so the timeline has the passes that it tells of. To "
                              "run others, export a step and open that."};
  if (!bench.settings().config().loading.optTool.isEmpty())
    return {Severity::Remark,
            "The passes are run by " + bench.settings().config().loading.optTool + '.',
            {offerOf(window, "Use the built-in MLIR", "built-in")}};
  return {Severity::Remark, inputInfo.dialectNote()};
}

Notice noticeOfParts(Workbench& bench) {
  const QStringList& parts = bench.passes().inputInfo().parts;
  Notice notice{.severity = Severity::Remark, .chosen = bench.settings().config().loading.part};
  // The timeline lists the compilations of a log.
  if (bench.passes().source().bringsPasses && notice.chosen <= parts.size())
    return notice;
  if (!parts.isEmpty() || notice.chosen > 0)
    notice.text =
        "This file is split into " + counted(std::max<qsizetype>(1, parts.size()), "part") + '.';
  for (int part = 0; part <= parts.size(); ++part)
    notice.choices +=
        {part == 0 ? "All parts as one" : QString("Part %1: %2").arg(part).arg(parts[part - 1]),
         [&bench, part] {
           changeOptions(bench, [&](LoadOptions& options) { options.part = part; });
         }};
  return notice;
}

Notice noticeOfOwnPipeline(Workbench& bench) {
  if (bench.hasReproducersPipeline())
    return {Severity::Remark, "This is a crash reproducer, and its own pipeline is in use."};
  if (const auto own =
          parsePipeline(reproducerPipelineOf(bench.document().source().bytes).value_or(""));
      own && !own->unsafePasses().isEmpty() && *own != bench.settings().config().pipeline)
    return {Severity::Warning,
            "This crash reproducer's own pipeline is not in use, since " +
                own->unsafePasses().join(" and ") + " can start programs or write files.",
            {{"Allow it", [&bench, pipeline = *own] { bench.settings().setPipeline(pipeline); }}}};
  const QList<RunLine>& lines = bench.passes().inputInfo().runLines;
  Notice notice{Severity::Remark};
  if (bench.passes().inputInfo().source.isForReadingOnly() || lines.isEmpty() ||
      (lines.size() == 1 && lines[0].refusal.isEmpty() &&
       lines[0].pipeline == bench.settings().config().pipeline))
    return notice;
  notice.text = "This file names its passes in " + counted(lines.size(), "RUN command") + '.';
  notice.chosen = -1;
  for (const RunLine& line : lines) {
    if (!line.refusal.isEmpty()) {
      if (&line == &*std::ranges::find_if_not(lines, &QString::isEmpty, &RunLine::refusal))
        notice.text += QString(" Line %1 cannot be used: ").arg(line.line) + line.refusal + '.';
      continue;
    }
    if (const QStringList reaching = line.pipeline.unsafePasses(); !reaching.isEmpty()) {
      notice.severity = Severity::Warning;
      notice.text += QString(" Line %1 has %2, which can start programs or write files.")
                         .arg(line.line)
                         .arg(reaching.join(" and "));
    }
    const auto use = [&bench, line] { bench.settings().setPipeline(line.pipeline); };
    if (line.pipeline == bench.settings().config().pipeline)
      notice.chosen = static_cast<int>(notice.choices.size());
    if (lines.size() == 1)
      notice.offers += {"Use them", use};
    else
      notice.choices += {QString("Line %1: %2")
                             .arg(line.line)
                             .arg(optPipelineOf(line.pipeline.passes).mid(15).chopped(1)),
                         use};
  }
  return notice;
}

/// A bundled example opens with a comment that says what to try.
QString hintOf(const Document& document) {
  QStringList lines;
  for (const QByteArray& line :
       document.path().startsWith(':') ? document.source().bytes.split('\n') : QByteArrayList()) {
    if (!line.startsWith("//") || line.startsWith("// -----"))
      break;
    lines += line.sliced(2);
  }
  return lines.join(' ').simplified();
}

/// Inside a recorded pass, asks for consent to run the command, and comes back to the same rewrite.
Notice noticeOfCommand(Workbench& bench) {
  const InputInfo& input = bench.passes().inputInfo();
  if (!input.source.isExact || !bench.timelines().isInsidePass() ||
      bench.settings().config().loading.mayRunCommand ||
      (input.lack.isEmpty() && bench.timeline().session()->rewrites().rewrites.isEmpty()))
    return {};
  return {
      Severity::Warning,
      QString("The IR after a single rewrite takes another run of the recorded command, in %1: %2")
          .arg(input.commandFolder, input.command),
      {{"Run it", [&bench] { bench.allowCommand(); }}}};
}

void postInputNotices(MainWindow& window) {
  Workbench& bench = window.workbench();
  const auto show = [&](const char* topic, const Notice& notice) {
    notice.text.isEmpty() ? window.notices().withdraw(topic) : window.notices().post(topic, notice);
  };
  const auto showOwnPipeline = [&bench, show] { show("own pipeline", noticeOfOwnPipeline(bench)); };
  const auto showAll = [&window, &bench, show, showOwnPipeline] {
    const InputInfo& input = bench.passes().inputInfo();
    show("upgrade", {Severity::Remark, input.offersUpgrade ? "" : input.upgradeNote()});
    show("kind", noticeOfKind(window));
    show("part", noticeOfParts(bench));
    showOwnPipeline();
  };
  NoticeBar* notices = &window.notices();
  QObject::connect(&bench.document(), &Document::opened, notices, [&bench, show, showAll] {
    showAll();
    show("example", {Severity::Remark, hintOf(bench.document())});
  });
  QObject::connect(&bench.timelines(), &TimelineStack::topChanged, notices,
                   [&bench, show] { show("command", noticeOfCommand(bench)); });
  QObject::connect(&bench.passes(), &Timeline::inputInfoChanged, notices, showAll);
  QObject::connect(&bench.settings(), &RunSettings::loadOptionsChanged, notices, showAll);
  QObject::connect(&bench.settings(), &RunSettings::pipelineChanged, notices, showOwnPipeline);
}

} // namespace

void declareInputCommands(MainWindow& window) {
  Workbench& bench = window.workbench();
  using Take = void (*)(LoadOptions&, const QString&);
  const auto choosing = [&](const char* id, const QString& title, const QString& keys, Take take) {
    return Command{id, title + "…", keys, [&window, &bench, title, take] {
                     const QString path =
                         QFileDialog::getOpenFileName(&window, QString(title).remove('&'));
                     if (!path.isEmpty())
                       changeOptions(bench, [&](LoadOptions& options) { take(options, path); });
                   }};
  };
  window.commands().add(
      "&Pipeline",
      {
          choosing("opt-tool", "Run the passes with your own &opt tool", "Ctrl+K, O",
                   [](LoadOptions& options, const QString& path) { options.optTool = path; }),
          choosing("pass-plugin", "Load a p&ass plugin", "Ctrl+K, P",
                   [](LoadOptions& options, const QString& path) { options.passPlugins += path; }),
          choosing(
              "dialect-plugin", "Load a &dialect plugin", "Ctrl+K, G",
              [](LoadOptions& options, const QString& path) { options.dialectPlugins += path; }),
          choosing("irdl", "Load an &IRDL file", "Ctrl+K, I",
                   [](LoadOptions& options, const QString& path) { options.irdlFile = path; }),
          {"built-in", "Use the &built-in MLIR alone", "Ctrl+K, B",
           [&] {
             bench.settings().setLoadOptions({bench.settings().config().loading.upgrades,
                                              bench.settings().config().loading.part});
           },
           [&] {
             return !bench.settings().config().loading.optTool.isEmpty() ||
                    !bench.settings().config().loading.optFlags().isEmpty();
           }},
      });
  postInputNotices(window);
}

} // namespace passlens
