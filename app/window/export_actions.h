#pragma once

#include "core/client/export/exporter.h"
#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"
#include "widgets/graph/graph_view.h"

namespace passlens {

/// Exports steps, findings and reproducers, with the dialogs and notices that go with that.
class ExportActions : public QObject {
public:
  ExportActions(QWidget& window, Workbench& workbench, NoticeBar& notices, const GraphView& graph);

  void askExport(bool isAll, ExportFormat format = ExportFormat::Mlir);
  void saveFindings();
  /// Asks for a path and writes to it. The suggested name is the model's, followed by `ending`.
  void askAndWrite(const QString& what, const QString& ending, const QByteArray& bytes);
  void writeReproducer();
  /// Returns "model-KIND.mlir" beside the model, or a similar name that is free.
  QString freePathBeside(const QString& kind) const;

private:
  /// Without a step, this exports all steps into a folder.
  Task<> runExport(std::shared_ptr<Session> session, std::optional<StepIndex> step,
                   ExportOptions options, QString path);
  void reportFailure(const Error& error);

  QWidget& window_;
  Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;
  const GraphView& graph_;
  JobGroup jobs_;
};

} // namespace passlens
