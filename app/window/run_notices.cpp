#include "app/window/run_notices.h"

#include "app/window/rebuild_notice.h"
#include "core/model/common/words.h"

namespace passlens {
namespace {

Notice::Offer offerOfLooserLimit(Workbench& workbench, StepStatus status) {
  Limits looser = workbench.settings().limits();
  if (status == StepStatus::TimedOut)
    looser.seconds *= 10;
  else
    looser.megabytes += looser.megabytes / 2 + 1;
  return {status == StepStatus::TimedOut ? QString("Allow %1 s").arg(looser.seconds)
                                         : "Allow " + grouped(looser.megabytes) + " MB",
          [&workbench, looser] {
            workbench.settings().setLimits(looser);
            workbench.rerun();
          }};
}

std::optional<Notice> noticeOfEnd(Workbench& workbench, Views& views, ExportActions& exports,
                                  ReduceActions& reductions) {
  if (const auto& refusal = workbench.passes().session()->refusal()) {
    Notice notice{Severity::Error, sentence(refusal->message)};
    if (refusal->fault == Fault::Request)
      notice.offers += {"Edit the pipeline", [&views] { views.reveal(views.pipeline); }};
    return notice;
  }
  const Step last = workbench.passes().steps().value(workbench.passes().steps().size() - 1);
  if (!last.stopsRun() && workbench.passes().steps().size() < workbench.passes().plan().size())
    return Notice{Severity::Remark,
                  "The run was stopped.",
                  {{"Run again", [&workbench] { workbench.rerun(); }}}};
  if (!last.stopsRun())
    return std::nullopt;

  // The notice about unknown dialects explains this failure already.
  if (workbench.passes().inputInfo().source.isForReadingOnly())
    return std::nullopt;
  const bool isInput = last.index.value == 0;
  const QString firstError = problemsOf(last).first().message.left(300);
  Notice notice{Severity::Error};
  if (last.killedEngine())
    notice.text = isInput ? sentence(last.cause)
                          : QString("Step %1: %2.").arg(last.index.value).arg(last.cause);
  else if (isInput)
    notice.text =
        (last.hasIr && !workbench.passes().source().failsToParse ? "The input does not verify: "
                                                                 : "The input cannot be read: ") +
        firstError;
  else
    notice.text = workbench.passes().titleOf(last.index) + " failed: " + firstError;
  notice.offers +=
      {last.backtrace.isEmpty() ? "Show" : "Show backtrace", [&workbench, step = last.index] {
         workbench.passes().goTo(step);
         const auto& problems = workbench.timeline().problems();
         const auto first = std::ranges::find(problems, step, &Problem::step);
         if (first != problems.end())
           workbench.timeline().showProblem(static_cast<int>(first - problems.begin()));
       }};
  if (workbench.passes().inputInfo().offersUpgrade) {
    notice.text = sentence(notice.text) + ' ' + workbench.passes().inputInfo().upgradeNote();
    notice.offers += {"Upgrade", [&workbench] {
                        LoadOptions options = workbench.settings().config().loading;
                        options.upgrades = true;
                        workbench.settings().setLoadOptions(options);
                      }};
  }
  if (last.killedEngine() || !isInput)
    notice.offers += {"Write reproducer", [&exports] { exports.writeReproducer(); }};
  if (reductions.hasFault())
    notice.offers += {"Reduce", [&reductions] { reductions.reduce(false); }};
  if (last.status == StepStatus::TimedOut || last.status == StepStatus::OutOfMemory)
    notice.offers += offerOfLooserLimit(workbench, last.status);
  return notice;
}

} // namespace

void postRunNotices(Workbench& workbench, NoticeBar& notices, Views& views, ExportActions& exports,
                    ReduceActions& reductions) {
  postRebuildNotices(workbench, notices, views);
  // The old notice stays until there is news, so that the text does not jump as the user types.
  QObject::connect(&workbench.document(), &Document::opened, &notices,
                   [&] { notices.withdraw("run"); });
  QObject::connect(&workbench.passes(), &Timeline::stepsChanged, &notices, [&] {
    if (workbench.passes().isRunning() && workbench.passes().steps().size() > 1)
      notices.withdraw("run");
  });
  QObject::connect(&workbench.runFiles(), &RunFileWatcher::changedDuringRun, &notices,
                   [&](const QString& path) {
                     notices.post("run file", {Severity::Warning,
                                               path + " has changed since this run began.",
                                               {{"Run again", [&] { workbench.rerun(); }}}});
                   });
  QObject::connect(&workbench.passes(), &Timeline::restarted, &notices, [&] {
    if (workbench.passes().isRunning())
      notices.withdraw("run file");
  });
  QObject::connect(&workbench.passes(), &Timeline::ended, &notices, [&] {
    if (const auto notice = noticeOfEnd(workbench, views, exports, reductions))
      notices.post("run", *notice);
    else
      notices.withdraw("run");
  });
}

} // namespace passlens
