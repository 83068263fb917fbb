#pragma once

#include "core/client/files/files.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace passlens {

/// The file that is open, with the user's edits. It follows the file on disk, but never at the
/// cost of an edit that is not saved.
class Document : public QObject {
  Q_OBJECT

public:
  enum class Disk { InStep, ChangedUnderEdits, Unreadable };

  Document();

  /// On an error, what was open stays open.
  Result<> open(const QString& path);
  /// Opens the file if it holds these bytes. If not, they are opened under its name, with no file.
  void openOrAdopt(const QString& path, const QByteArray& bytes);
  /// Opens a file with edits that were never saved, even if it is gone. `isStale` tells whether it
  /// has changed since they were made.
  void openWithEdits(const QString& path, const QByteArray& text,
                     const std::function<bool(const Source&)>& isStale);
  bool isOpen() const { return !path_.isEmpty(); }
  const QString& path() const { return path_; }
  QString fileName() const;
  /// Returns the path without its extension. Without a file, the path is in the working folder.
  QString stem() const;
  /// Returns false for a bundled example, a folder, standard input and adopted bytes.
  bool hasFile() const;

  /// Returns the files that the document was read from or saved to.
  QStringList files() const { return hasFile() ? QStringList{path_} : saved_.files; }

  const Source& source() const { return source_; }
  /// Returns the source without the unsaved edits.
  const Source& savedSource() const { return saved_; }
  bool isEdited() const { return isEdited_; }
  void edit(const QByteArray& text);
  bool isModified() const { return isEdited_ || disk_ == Disk::Unreadable; }
  Result<> saveAs(const QString& path);

  Disk disk() const { return disk_; }
  /// Discards the edits, and reads the file again.
  Result<> reload();

signals:
  void opened();
  /// The text was edited, or read again from disk.
  void textChanged();
  /// The path, `isModified` or `disk` may have changed.
  void stateChanged();

private:
  void settle(const QString& path, Source source, bool isAdopted = false);
  void watch();
  void followDisk();

  QString path_;
  Source source_;
  /// Holds the source as it was last read or written.
  Source saved_;
  bool isEdited_ = false;
  bool isAdopted_ = false;
  Disk disk_ = Disk::InStep;
  QFileSystemWatcher watcher_;
  QTimer diskDebounce_;
};

} // namespace passlens
