#pragma once

#include "core/client/files/document.h"
#include "core/model/run/run_config.h"

namespace passlens {

/// The transform scripts that a pipeline reads, each open as a document that can be edited.
class Scripts : public QObject {
  Q_OBJECT

public:
  /// `input` may hold a script too, or be named as one.
  explicit Scripts(Document& input) : input_(input) {}

  /// Opens the pipeline's scripts. One that is no longer read stays open while it has edits.
  void follow(const Pipeline& pipeline);
  /// Does not list the input.
  QList<Document*> documents() const;
  /// Returns the texts that the passes must read in place of their files.
  QList<EditedFile> editedFiles() const;
  /// Whether there are such files, and each has been saved with that text.
  bool haveSaved(const QList<EditedFile>& files) const;
  bool isModified() const;

signals:
  void opened(passlens::Document& script);
  void listChanged();
  /// The text or the state of a script has changed.
  void stateChanged();

private:
  Document& input_;
  /// Scripts are known by their absolute paths.
  std::map<QString, std::unique_ptr<Document>> open_;
  QStringList read_;
};

} // namespace passlens
