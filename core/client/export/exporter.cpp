#include "core/client/export/exporter.h"

#include "core/client/codegen/backend_jobs.h"
#include "core/client/export/graph_export.h"
#include "core/client/export/report_export.h"
#include "core/client/export/test_export.h"
#include "core/client/files/outputs.h"

namespace passlens {
namespace {

Task<Result<QByteArray>> exportForLlvm(std::shared_ptr<Session> session, StepIndex step,
                                       ExportOptions options) {
  const bool isPlain = options.format == ExportFormat::Llvm;
  Result<QByteArray> translated;
  if (isPlain)
    translated = co_await session->ask(protocol::AskExport{step, ExportFormat::Llvm});
  if (isPlain && (translated || translated.error().fault != Fault::Ir))
    co_return translated;
  const bool isLast = step.next().value == session->steps().size();
  const auto left = co_await listUnlowered(session, step, isLast && !options.finishesLowering);
  if (!left)
    co_return isPlain ? translated : left.error();
  if (!left->isEmpty() && !options.finishesLowering)
    co_return Error{infoOf(options.format).title +
                        QString(" needs the LLVM dialect, in which the pipeline to-llvm ends. This "
                                "step still has ") +
                        descriptionOf(*left, session->config().fileName),
                    Fault::Ir};
  // The back end drops a transform script, which is all that may be in the way now.
  const Result<MachineCode> code =
      co_await compileStep(session, step, options.codegen,
                           isPlain                                    ? BackendStage::LlvmIr
                           : options.format == ExportFormat::Assembly ? BackendStage::Assembly
                                                                      : BackendStage::Optimized);
  if (code && code->finishedLowering)
    options.warn(
        QString("Passlens's own passes finished the lowering of step %1.").arg(step.value));
  co_return code ? Result<QByteArray>(code->listings.first().text) : code.error();
}

} // namespace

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
  if (options.format == ExportFormat::Llvm || isCompiled(options.format))
    co_return co_await exportForLlvm(session, step, options);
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
