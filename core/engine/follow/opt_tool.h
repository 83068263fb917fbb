#pragma once

#include "core/model/formats/reading.h"

#include <QProcess>

namespace passlens {

/// The user's own program like mlir-opt. No shell starts it, and the file's words reach it only
/// as its input and as the value of --pass-pipeline.
class OptTool {
public:
  explicit OptTool(LoadOptions options) : options_(std::move(options)) {}

  /// It dies with the calling thread.
  Result<> start(QProcess& process, const QList<PassSpec>& passes, const QByteArray& input,
                 const QStringList& flags = {}) const;
  /// Waits for it, and then ends whatever it has started.
  static void finish(QProcess& process);
  /// Asks the tool whether it has each pass, and where one can run that is not nested yet.
  Result<QList<PassSpec>> nested(QList<PassSpec> passes, bool nestAsNeeded) const;

private:
  /// Empty if the tool can run the passes on an empty module.
  Result<QString> complaintAbout(const QList<PassSpec>& passes) const;

  LoadOptions options_;
};

} // namespace passlens
