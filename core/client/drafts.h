#pragma once

#include "core/client/document.h"

#include <QLockFile>
#include <QThreadPool>

namespace passlens {

/// Edits that a window left unsaved when it was killed.
struct Draft {
  QString file;
  /// Of the document.
  QString path;
};

/// Keeps a copy of a document's unsaved edits on disk, until they are saved or discarded.
/// docs/architecture.md has the format.
class Drafts : public QObject {
  Q_OBJECT

public:
  explicit Drafts(Document& document);
  ~Drafts() override;

  /// Those of no living window, the latest first.
  static QList<Draft> orphans();
  /// Opens its document with its edits, which are this window's from then on.
  Result<> restore(const Draft& draft);
  static void discard(const Draft& draft);
  /// The user does not want the present edits.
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
  /// One thread, so that a removal cannot overtake a write.
  QThreadPool disk_;
};

} // namespace passlens
