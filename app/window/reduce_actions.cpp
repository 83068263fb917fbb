#include "app/window/reduce_actions.h"

#include "core/client/analysis/bug_report.h"
#include "core/model/common/words.h"

#include <QApplication>
#include <QClipboard>

namespace passlens {

ReduceActions::ReduceActions(Workbench& workbench, NoticeBar& notices, FileActions& files,
                             ExportActions& exports)
    : workbench_(workbench), notices_(notices), files_(files), exports_(exports) {
  connect(&workbench.document(), &Document::opened, this, [this] {
    reducing_.cancel();
    reducer_.reset();
    notices_.withdraw("reduce");
  });
}

std::optional<Symptom> ReduceActions::symptom() const {
  const auto& session = workbench_.passes().session();
  if (!session || session->isRunning() || !session->inputInfo().source.runsPipeline)
    return std::nullopt;
  return Symptom::of(*session, workbench_.results().verdict());
}

void ReduceActions::reduce(bool copiesReport) {
  const auto fault = symptom();
  if (!fault)
    return;
  reduced_ = workbench_.passes().session();
  report_.clear();
  copiesReport_ = copiesReport;
  reducing_.cancel();
  reducer_.emplace(workbench_.passes().session(), *fault, workbench_.results().setup());
  reducer_->onShrunk = [this] {
    showProgress();
    return Result<>();
  };
  showProgress();
  reducing_.start(reducer_->reduce(), [this](const Result<>& outcome) {
    if (outcome)
      return finish(true);
    reducer_.reset();
    notices_.post("reduce", noticeOf(outcome.error()));
  });
}

void ReduceActions::copyBugReport() {
  if (report_.isEmpty() || reduced_.lock() != workbench_.passes().session())
    return reduce(true);
  copy(report_);
}

void ReduceActions::copy(const QString& report) {
  QApplication::clipboard()->setText(report);
  notices_.post("export", {Severity::Remark, "The bug report is on the clipboard, as Markdown."});
}

void ReduceActions::showProgress() {
  const Reduction& smallest = reducer_->smallest();
  notices_.post("reduce", {Severity::Remark,
                           smallest.text.isEmpty() ? "Reducing…"
                                                   : QString("Reducing: %1 of %2 left…")
                                                         .arg(grouped(smallest.ops),
                                                              counted(smallest.opsAtFirst, "op")),
                           {{"Cancel", [this] { finish(false); }}}});
}

void ReduceActions::finish(bool isComplete) {
  const Reduction smallest = reducer_->smallest();
  reducing_.cancel();
  reducer_.reset();
  if (smallest.text.isEmpty())
    return notices_.withdraw("reduce");
  report_ = bugReportOf(smallest);
  if (copiesReport_)
    QApplication::clipboard()->setText(report_);
  const QString path = exports_.freePathBeside("reduced");
  const auto written = writeReduction(smallest, path);
  Notice notice{written ? Severity::Remark : Severity::Error,
                QString("%1 %2 of %3, with the same fault. %4%5")
                    .arg(isComplete ? "Reduced to" : "Stopped at", grouped(smallest.ops),
                         counted(smallest.opsAtFirst, "op"),
                         written ? "It is in " + path + '.' : sentence(written.error().message),
                         copiesReport_ ? " The bug report is on the clipboard." : ""),
                {{"Copy bug report", [this, report = report_] { copy(report); }}}};
  if (written)
    notice.offers += {"Open it", [this, path] { files_.open(path); }};
  notices_.post("reduce", notice);
}

} // namespace passlens
