#include "core/client/export/exporter.h"

#include "core/client/export/graph_export.h"
#include "core/client/export/report_export.h"
#include "core/client/export/test_export.h"
#include "core/client/files/outputs.h"

namespace passlens {

QString exportNameOf(const Plan& plan, StepIndex step, ExportFormat format) {
  // A log may name a pass anything.
  static const QRegularExpression unfit(R"([^\w.-]+)");
  const int digits = std::max<int>(2, QString::number(plan.size() - 1).size());
  return QString("%1-%2%3")
      .arg(step.value, digits, 10, QChar('0'))
      .arg(plan[step.value].name.left(100).replace(unfit, "_"), infoOf(format).suffix);
}

Task<Result<QByteArray>> exportedBytes(std::shared_ptr<Session> session, StepIndex step,
                                       ExportOptions options, EngineWorker& layouts) {
  if (isGraph(options.format))
    co_return co_await exportGraph(session, step, options, layouts);
  if (options.format == ExportFormat::Html)
    co_return co_await exportReport(session, step, options, layouts);
  if (options.format == ExportFormat::Test)
    co_return co_await exportTest(session, step);
  co_return co_await session->ask(protocol::AskExport{step, options.format, options.withLocations});
}

Task<Result<>> exportStep(std::shared_ptr<Session> session, StepIndex step, ExportOptions options,
                          QString path) {
  EngineWorker layouts;
  co_return co_await writeInBackground(path,
                                       co_await exportedBytes(session, step, options, layouts));
}

Task<Result<>> writeReproducer(std::shared_ptr<Session> session, QString path) {
  co_return co_await writeInBackground(path, co_await session->reproducer());
}

Task<Result<>> writeInBackground(QString path, Result<QByteArray> bytes) {
  if (!bytes)
    co_return bytes.error();
  co_return co_await inBackground([path, content = *bytes] { return writeFile(path, content); });
}

} // namespace passlens
