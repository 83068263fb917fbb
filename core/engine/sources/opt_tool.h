#pragma once

#include "core/model/run/input_info.h"

#include <QProcess>

namespace passlens {

/// Runs the user's own mlir-opt-like program. No shell starts it, and text from the file reaches it
/// only as its input and as the value of --pass-pipeline.
class OptTool {
public:
  explicit OptTool(LoadOptions options) : options_(std::move(options)) {}

  /// Starts the tool on `input`. The process dies with the calling thread.
  Result<> start(QProcess& process, const QList<PassSpec>& passes, const QByteArray& input,
                 const QStringList& flags = {}) const;
  /// Waits for the tool, and then ends any processes that it has started.
  static void finish(QProcess& process);
  /// Asks the tool whether it has each pass, and where one can run that is not nested yet.
  Result<QList<PassSpec>> nested(QList<PassSpec> passes, bool nestAsNeeded) const;

  /// Returns the version that the tool prints for --version, or "".
  QString version() const;

private:
  /// Runs the passes on an empty module. Returns the tool's error text, or "" on success.
  Result<QString> complaintAbout(const QList<PassSpec>& passes) const;

  LoadOptions options_;
};

} // namespace passlens
