#pragma once

#include "core/client/exporter.h"
#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"
#include "widgets/graph/graph_view.h"

namespace passlens {

/// Writing what was made from the document: the questions that it asks and the notices that it
/// leaves.
class ExportActions : public QObject {
public:
  ExportActions(QWidget& window, Workbench& workbench, NoticeBar& notices, const GraphView& graph);

  void askExport(bool isAll, ExportFormat format = ExportFormat::Mlir);
  void saveFindings();
  /// The name that it offers is the model's, with `ending`.
  void askAndWrite(const QString& what, const QString& ending, const QByteArray& bytes);
  void writeReproducer();
  /// "model-KIND.mlir" beside the model, or a name like it that is free.
  QString freePathBeside(const QString& kind) const;

private:
  void startExport(bool isAll, StepIndex step, const ExportOptions& options, const QString& path,
                   const std::shared_ptr<Session>& session);
  void reportFailure(const Error& error);

  QWidget& window_;
  Workbench& workbench_;
  Document& document_;
  NoticeBar& notices_;
  const GraphView& graph_;
  Interest alive_;
  Wanted whileAlive_ = alive_.renew();
};

} // namespace passlens
