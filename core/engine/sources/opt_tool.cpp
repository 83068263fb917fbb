#include "core/engine/sources/opt_tool.h"

#include "core/model/pipeline/opt_spelling.h"
#include "core/os/engine/supervisor.h"
#include "core/os/system.h"

#include <QRegularExpression>

namespace passlens {

Result<> OptTool::start(QProcess& process, const QList<PassSpec>& passes, const QByteArray& input,
                        const QStringList& flags) const {
  process.setChildProcessModifier(os::dieWithParent);
  process.start(options_.optTool,
                options_.optFlags() + flags +
                    QStringList{"--allow-unregistered-dialect", "--mlir-disable-threading",
                                "--mlir-print-op-on-diagnostic=false",
                                "--pass-pipeline=" + optPipelineOf(passes)});
  if (!process.waitForStarted(-1))
    return Error{QString("cannot start '%1': %2").arg(options_.optTool, process.errorString())};
  process.write(input);
  process.closeWriteChannel();
  return {};
}

void OptTool::finish(QProcess& process) {
  process.waitForFinished(-1);
  os::endDescendants();
}

QString OptTool::version() const {
  static const QRegularExpression number(R"(LLVM version (\d\S*))");
  QProcess process;
  if (!start(process, {}, {}, {"--version"}))
    return {};
  finish(process);
  return number.match(QString::fromUtf8(process.readAllStandardOutput())).captured(1);
}

Result<QString> OptTool::complaintAbout(const QList<PassSpec>& passes) const {
  QProcess process;
  if (auto started = start(process, passes, "module {}\n"); !started)
    return started.error();
  finish(process);
  const QString said = QString::fromUtf8(process.readAllStandardError()).trimmed();
  if (passes.isEmpty() && !process.readAllStandardOutput().contains("module"))
    return Error{QString("'%1' does not work as mlir-opt does: it printed no IR. %2")
                     .arg(options_.optTool, said.left(500))
                     .trimmed()};
  return process.exitCode() == 0 ? QString() : said;
}

Result<QList<PassSpec>> OptTool::nested(QList<PassSpec> passes, bool nestAsNeeded) const {
  static const QRegularExpression misplaced("restricted to '([^']+)'|unable to schedule pass");
  static const QRegularExpression refused(
      "^(?:.*error: )?(.*(?:registered pass|no such option|value invalid|restricted to).*)$",
      QRegularExpression::MultilineOption);
  if (const auto works = complaintAbout({}); !works)
    return works.error();
  const auto complaintOrNothing = [&](const QList<PassSpec>& tried) {
    const auto said = complaintAbout(tried);
    return said ? *said : QString();
  };
  for (PassSpec& pass : passes) {
    const QString said = nestAsNeeded && pass.nesting.isEmpty() ? complaintOrNothing({pass}) : "";
    if (const auto match = misplaced.match(said); match.hasMatch())
      pass.nesting = {match.captured(1).isEmpty() ? "any" : match.captured(1)};
  }
  // A pass may fail on an empty module, and yet be right for the user's.
  if (const auto match = refused.match(complaintOrNothing(passes)); match.hasMatch())
    return Error{QString("%1 refuses the pipeline: %2").arg(options_.optTool, match.captured(1))};
  return passes;
}

} // namespace passlens
