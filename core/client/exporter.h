#pragma once

#include "core/client/session.h"

namespace passlens {

using DrawGraph = std::function<void(const std::shared_ptr<Session>&, StepIndex, ExportFormat,
                                     const Wanted&, const Reply<QByteArray>&)>;

/// Of the steps up to the one that is given.
using MakeReport = std::function<void(const std::shared_ptr<Session>&, StepIndex, const Wanted&,
                                      const Reply<QByteArray>&)>;

struct ExportOptions {
  ExportFormat format = ExportFormat::Mlir;
  bool withLocations = false;
  /// Needed for the formats of graphs, which are drawn outside the core.
  DrawGraph drawGraph;
  /// Needed for HTML, likewise.
  MakeReport makeReport;
};

/// "03-canonicalize.mlir".
QString exportNameOf(const Plan& plan, StepIndex step, ExportFormat format);

// Each of these keeps the session alive until it replies, so an edit cannot cut an export short.

void askExport(const std::shared_ptr<Session>& session, StepIndex step,
               const ExportOptions& options, const Wanted& wanted, const Reply<QByteArray>& reply);

void exportStep(const std::shared_ptr<Session>& session, StepIndex step,
                const ExportOptions& options, const QString& path, const Wanted& wanted,
                const Reply<std::monostate>& reply);

void writeReproducer(const std::shared_ptr<Session>& session, const QString& path,
                     const Wanted& wanted, const Reply<std::monostate>& reply);

} // namespace passlens
