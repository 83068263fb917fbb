#include "app/window/record_actions.h"

#include "app/window/main_window.h"
#include "core/client/process/record_job.h"
#include "core/model/pipeline/shell_words.h"

#include <QFileDialog>
#include <QInputDialog>

namespace passlens {

RecordActions::RecordActions(MainWindow& window) : QObject(&window), window_(window) {}

void RecordActions::ask() {
  const QString command =
      QInputDialog::getText(&window_, "Record a compiler",
                            "The command, such as flang-22 -O2 -c heat.f90.\nIt runs in the folder "
                            "where you save the recording.",
                            QLineEdit::Normal, lastCommand_);
  const QString path =
      command.isEmpty() ? ""
                        : QFileDialog::getSaveFileName(&window_, "Save the recording", "run.plrec");
  if (!path.isEmpty())
    record(lastCommand_ = command, path);
}

void RecordActions::record(const QString& command, const QString& path) {
  NoticeBar& notices = window_.notices();
  const Result<QStringList> words = wordsOfCommand(command);
  if (!words)
    return notices.post("record", noticeOf(words.error()));
  const auto cancel = [this, &notices] {
    recording_.cancel();
    notices.withdraw("record");
  };
  notices.post("record", {Severity::Remark, "Recording " + command + "…", {{"Cancel", cancel}}});
  recording_.start(recordInBackground(*words, path), [this, &notices,
                                                      path](const Result<int>& exitCode) {
    if (!exitCode)
      return notices.post("record", noticeOf(exitCode.error()));
    *exitCode == 0
        ? notices.withdraw("record")
        : notices.post("record",
                       {Severity::Warning,
                        QString("The recorded command ended with exit code %1.").arg(*exitCode)});
    window_.files().open(path);
  });
}

} // namespace passlens
