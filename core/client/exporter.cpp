#include "core/client/exporter.h"

#include "core/client/outputs.h"

namespace passlens {
namespace {

Reply<QByteArray> writingTo(const QString& path, const std::shared_ptr<Session>& keptAlive,
                            const Wanted& wanted, const Reply<std::monostate>& reply) {
  return [path, keptAlive, wanted, reply](const Result<QByteArray>& bytes) {
    if (!bytes)
      return reply(bytes.error());
    inBackground(wanted, [path, content = *bytes] { return writeFile(path, content); }, reply);
  };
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

void askExport(const std::shared_ptr<Session>& session, StepIndex step,
               const ExportOptions& options, const Wanted& wanted, const Reply<QByteArray>& reply) {
  if (isGraph(options.format))
    options.drawGraph(session, step, options.format, wanted, reply);
  else if (options.format == ExportFormat::Html)
    options.makeReport(session, step, wanted, reply);
  else
    session->ask(protocol::AskExport{step, options.format, options.withLocations}, wanted, reply);
}

void exportStep(const std::shared_ptr<Session>& session, StepIndex step,
                const ExportOptions& options, const QString& path, const Wanted& wanted,
                const Reply<std::monostate>& reply) {
  askExport(session, step, options, wanted, writingTo(path, session, wanted, reply));
}

void writeReproducer(const std::shared_ptr<Session>& session, const QString& path,
                     const Wanted& wanted, const Reply<std::monostate>& reply) {
  session->askReproducer(wanted, writingTo(path, session, wanted, reply));
}

} // namespace passlens
