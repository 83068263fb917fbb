#pragma once

#include "core/client/files/document.h"

#include <QLockFile>
#include <QThreadPool>

namespace passlens {

/// Edits that a window left unsaved when it was killed.
struct Draft {
  QString file;
  /// This is the path of the edited document.
  QString path;
};

/// Keeps a copy of a document's unsaved edits on disk, until they are saved or discarded.
/// docs/architecture.md has the format.
class Drafts : public QObject {
  Q_OBJECT

public:
  explicit Drafts(Document& document);
  ~Drafts() override;

  /// Returns the drafts that no running window owns, the latest first.
  static QList<Draft> orphans();
  /// Opens the draft's document with its edits. This window then owns the draft.
  Result<> restore(const Draft& draft);
  static void discard(const Draft& draft);
  /// Deletes this window's draft.
  void forget();

signals:
  /// The copy was written, or could not be.
  void written(const passlens::Result<>& outcome);

private:
  void write();

  Document& document_;
  QString file_;
  std::unique_ptr<QLockFile> lock_;
  QTimer due_;
  /// The pool has one thread, so that a removal cannot overtake a write.
  QThreadPool disk_;
};

} // namespace passlens
