#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "core/model/formats/test_file.h"
#include "core/model/opt_spelling.h"
#include "core/model/words.h"

#include <QAction>
#include <QFileDialog>

namespace passlens {
namespace {

void changeOptions(Workbench& bench, const std::function<void(LoadOptions&)>& change) {
  LoadOptions options = bench.loadOptions();
  change(options);
  bench.setLoadOptions(options);
}

Notice::Offer offerOf(MainWindow& window, const QString& title, const char* command) {
  return {title, [&window, command] { window.commands()[command]->trigger(); }};
}

Notice noticeOfKind(MainWindow& window) {
  const Workbench& bench = window.workbench();
  const Reading& reading = bench.reading();
  if (reading.kind == InputKind::Foreign)
    return {Severity::Warning,
            reading.dialectNote() +
                " A dialect plugin, your own opt tool, or the file in generic form turns them on.",
            {offerOf(window, "Load a plugin…", "dialect-plugin"),
             offerOf(window, "Choose an opt tool…", "opt-tool")}};
  if (reading.kind == InputKind::Log)
    return {Severity::Remark, "This is a log, so the timeline has the passes that it tells of. To "
                              "run others, export a step and open that."};
  if (!bench.loadOptions().optTool.isEmpty())
    return {Severity::Remark,
            "The passes are run by " + bench.loadOptions().optTool + '.',
            {offerOf(window, "Use the built-in MLIR", "built-in")}};
  return {Severity::Remark, reading.dialectNote()};
}

Notice noticeOfParts(Workbench& bench) {
  const QStringList& parts = bench.reading().parts;
  Notice notice{.severity = Severity::Remark, .chosen = bench.loadOptions().part};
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
      own && !own->outreach().isEmpty() && *own != bench.pipeline())
    return {Severity::Warning,
            "This crash reproducer's own pipeline is not in use, since " +
                own->outreach().join(" and ") + " can start programs or write files.",
            {{"Allow it", [&bench, pipeline = *own] { bench.setPipeline(pipeline); }}}};
  const QList<RunLine>& lines = bench.reading().runLines;
  Notice notice{Severity::Remark};
  if (bench.reading().kind == InputKind::Foreign || lines.isEmpty() ||
      (lines.size() == 1 && lines[0].refusal.isEmpty() && lines[0].pipeline == bench.pipeline()))
    return notice;
  notice.text = "This file names its passes in " + counted(lines.size(), "RUN command") + '.';
  notice.chosen = -1;
  for (const RunLine& line : lines) {
    if (!line.refusal.isEmpty()) {
      if (&line == &*std::ranges::find_if_not(lines, &QString::isEmpty, &RunLine::refusal))
        notice.text += QString(" Line %1 cannot be used: ").arg(line.line) + line.refusal + '.';
      continue;
    }
    if (const QStringList reaching = line.pipeline.outreach(); !reaching.isEmpty()) {
      notice.severity = Severity::Warning;
      notice.text += QString(" Line %1 has %2, which can start programs or write files.")
                         .arg(line.line)
                         .arg(reaching.join(" and "));
    }
    const auto use = [&bench, line] { bench.setPipeline(line.pipeline); };
    if (line.pipeline == bench.pipeline())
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

void postInputNotices(MainWindow& window) {
  Workbench& bench = window.workbench();
  const auto show = [&](const char* topic, const Notice& notice) {
    notice.text.isEmpty() ? window.notices().withdraw(topic) : window.notices().post(topic, notice);
  };
  QObject::connect(&bench.document(), &Document::opened, &window.notices(), [&bench, show] {
    show("example", {Severity::Remark, hintOf(bench.document())});
  });
  QObject::connect(&bench, &Workbench::readingChanged, &window.notices(), [&, show] {
    show("upgrade",
         {Severity::Remark, bench.reading().offersUpgrade ? "" : bench.reading().upgradeNote()});
    show("kind", noticeOfKind(window));
    show("part", noticeOfParts(bench));
  });
  for (const auto change : {&Workbench::readingChanged, &Workbench::pipelineChanged})
    QObject::connect(&bench, change, &window.notices(),
                     [&bench, show] { show("own pipeline", noticeOfOwnPipeline(bench)); });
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
           [&] { bench.setLoadOptions({bench.loadOptions().upgrades, bench.loadOptions().part}); },
           [&] {
             return !bench.loadOptions().optTool.isEmpty() ||
                    !bench.loadOptions().optFlags().isEmpty();
           }},
      });
  postInputNotices(window);
}

} // namespace passlens
