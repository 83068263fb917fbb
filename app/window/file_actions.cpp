#include "app/window/file_actions.h"

#include "app/window/settings.h"
#include "core/client/files/outputs.h"
#include "core/model/common/words.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPointer>

namespace passlens {

FileActions::FileActions(QWidget& window, Workbench& workbench, NoticeBar& notices)
    : window_(window), workbench_(workbench), document_(workbench.document()), notices_(notices),
      workspaces_(window, workbench, notices) {
  keepSafe(document_, drafts_);
  connect(&workbench.scripts(), &Scripts::opened, this, [this](Document& script) {
    keepSafe(script, scriptDrafts_.try_emplace(&script, script).first->second);
    connect(&script, &QObject::destroyed, this,
            [this, key = &script] { scriptDrafts_.erase(key); });
  });
}

void FileActions::forgetDraft() {
  drafts_.forget();
  for (auto& [script, drafts] : scriptDrafts_)
    drafts.forget();
}

void FileActions::keepSafe(Document& document, Drafts& drafts) {
  connect(&document, &Document::stateChanged, this,
          [this, &document, shown = Document::Disk::InStep]() mutable {
            if (std::exchange(shown, document.disk()) != document.disk())
              showDiskState(document);
          });
  connect(&drafts, &Drafts::written, this, [this](const Result<>& outcome) {
    if (outcome)
      notices_.withdraw("backup");
    else if (notices_.textOf("backup").isEmpty())
      notices_.post("backup", {Severity::Warning, "Your edits would not outlive a crash: " +
                                                      outcome.error().message + '.'});
  });
}

void FileActions::reportFailure(const QString& topic, const Error& error) {
  notices_.post(topic, noticeOf(error));
}

void FileActions::chooseAndOpen() {
  const QString path = QFileDialog::getOpenFileName(
      &window_, "Open a model", QFileInfo(settings::recentFiles().value(0)).path(),
      "Models, logs, recordings and workspaces (*.mlir *.mlirbc *.log *.txt *.plrec "
      "*.passlens);;All files (*)");
  if (!path.isEmpty())
    open(path);
}

void FileActions::chooseAndOpenFolder() {
  const QString path = QFileDialog::getExistingDirectory(
      &window_, "Open a folder of dumps", QFileInfo(settings::recentFiles().value(0)).path());
  if (!path.isEmpty())
    open(path);
}

void FileActions::open(const QString& path, const GivenOptions& given) {
  if (openBeside && document_.isOpen())
    return openBeside(path);
  if (!mayLeaveDocument())
    return;
  const QList<Draft> drafts = Drafts::orphans();
  if (const auto draft =
          std::ranges::find(drafts, QFileInfo(path).absoluteFilePath(), &Draft::path);
      draft != drafts.end())
    return restore(*draft);
  if (auto opened = isWorkspace(path) ? workspaces_.open(path, given) : document_.open(path);
      !opened)
    return reportFailure("file", opened.error());
  notices_.withdraw("file");

  offerDrafts();
  if (document_.hasFile() && !isWorkspace(path))
    settings::addRecentFile(document_.path());
}

void FileActions::offerDrafts() {
  const QList<Draft> drafts = Drafts::orphans();
  if (drafts.isEmpty())
    return notices_.withdraw("draft");
  const Draft& draft = drafts.first();
  notices_.post("draft",
                {Severity::Warning,
                 "A window was closed by force, with unsaved edits to " +
                     (draft.path.startsWith(':') ? "an example" : draft.path) + '.',
                 {{"Restore them", [this, draft] { mayLeaveDocument() ? restore(draft) : void(); }},
                  {"Discard them", [this, draft] {
                     Drafts::discard(draft);
                     offerDrafts();
                   }}}});
}

void FileActions::restore(const Draft& draft) {
  if (auto restored = drafts_.restore(draft); !restored)
    return reportFailure("draft", restored.error());
  Notice notice{Severity::Remark, "Your unsaved edits to " + document_.fileName() + " are back."};
  if (document_.disk() == Document::Disk::InStep && document_.path() != "-")
    notice.offers += {"Discard them", [this] {
                        std::ignore = document_.reload();
                        offerDrafts();
                      }};
  notices_.post("draft", notice);
}

bool FileActions::mayLeaveDocument() {
  QStringList names;
  for (const Document* one : workbench_.scripts().documents() + QList{&document_})
    if (one == &document_ ? one->isModified() : one->isEdited())
      names += one->fileName();
  if (names.isEmpty())
    return true;
  QMessageBox question(QMessageBox::Question, "Passlens",
                       "Save the changes to " + names.join(" and ") + '?',
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  question.setTextFormat(Qt::PlainText);
  const int answer = question.exec();

  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileActions::save() {
  const bool isOnlyScripts = workbench_.scripts().isModified() && !document_.isModified();
  for (Document* script : workbench_.scripts().documents())
    if (script->isEdited() && !saveScript(*script))
      return false;
  return isOnlyScripts || (document_.hasFile() ? saveTo(document_.path()) : saveAs());
}

bool FileActions::saveScript(Document& script) {
  const Result<> saved = script.saveAs(script.path());
  if (!saved)
    notices_.post("file",
                  {Severity::Error,
                   sentence(saved.error().message) + " Your edits are still here.",
                   {{"Save a copy…", [this, script = QPointer(&script)] {
                       const QString path = QFileDialog::getSaveFileName(&window_, "Save a copy");
                       if (path.isEmpty() || !script)
                         return;
                       const Result<> apart = checkOutputs({path}, workbench_.inputFiles());
                       if (auto written = apart ? writeFile(path, script->source().bytes) : apart;
                           !written)
                         reportFailure("file", written.error());
                     }}}});
  else
    notices_.withdraw("file");
  return static_cast<bool>(saved);
}

bool FileActions::saveAs() {
  const QString path = QFileDialog::getSaveFileName(
      &window_, "Save as", document_.hasFile() ? document_.path() : document_.stem() + ".mlir");
  return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
  QStringList otherInputs = workbench_.inputFiles();
  // A test may name itself as the script of a pass.
  if (document_.hasFile())
    otherInputs.removeIf(
        [&](const QString& input) { return !checkOutputs({document_.path()}, {input}); });
  const auto apart = checkOutputs({path}, otherInputs);
  if (auto saved = apart ? document_.saveAs(path) : apart; !saved) {
    notices_.post("file", {Severity::Error,
                           sentence(saved.error().message) + " Your edits are still here.",
                           {{"Save as…", [this] { saveAs(); }}}});
    return false;
  }
  notices_.withdraw("file");
  settings::addRecentFile(document_.path());
  return true;
}

void FileActions::showDiskState(Document& document) {
  const QString topic = &document == &document_ ? "disk" : "disk " + document.path();
  connect(&document, &QObject::destroyed, this, [this, topic] { notices_.withdraw(topic); });
  const auto reload = [this, &document] {
    if (auto reloaded = document.reload(); !reloaded)
      reportFailure("file", reloaded.error());
  };
  const auto overwrite = [this, &document] {
    &document == &document_ ? save() : saveScript(document);
  };
  switch (document.disk()) {
  case Document::Disk::InStep:
    return notices_.withdraw(topic);
  case Document::Disk::ChangedUnderEdits:
    return notices_.post(
        topic,
        {Severity::Warning,
         document.fileName() + " has changed on disk. Your edits are kept, and are what is shown.",
         {{"Load the file", reload}, {"Save my edits over it", overwrite}}});
  case Document::Disk::Unreadable:
    return notices_.post(
        topic, {Severity::Warning,
                document.fileName() +
                    " has been removed, or can no longer be read. Its text is still here.",
                {{"Save it", overwrite}}});
  }
}

} // namespace passlens
