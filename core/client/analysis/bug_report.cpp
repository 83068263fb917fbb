#include "core/client/analysis/bug_report.h"

#include "core/client/files/arrays.h"
#include "core/client/files/files.h"
#include "core/client/files/outputs.h"
#include "core/model/common/words.h"
#include "core/model/pipeline/opt_spelling.h"
#include "core/model/run/problem.h"
#include "core/model/tensor/npy.h"

#include <QDir>

namespace passlens {
namespace {

/// The fence is longer than any run of backticks in the text.
QString fenced(const QString& text, const char* language = "") {
  QString fence = "```";
  while (text.contains(fence))
    fence += '`';
  return fence + language + '\n' + text.trimmed() + '\n' + fence;
}

QString valuesOf(const Tensor& tensor) {
  constexpr qint64 mostShown = 64;
  QStringList elements;
  for (qint64 index = 0; index < std::min(tensor.count(), mostShown); ++index)
    elements += tensor.textAt(index);
  return typeTextOf(tensor.shape, tensor.type) + " [" + elements.join(", ") +
         (tensor.count() > mostShown ? ", ...]" : "]");
}

QString wrongResultOf(const Verdict& verdict) {
  if (!verdict.test.isEmpty())
    return "This test passes on the input, and not on the command's output:\n\n" +
           fenced(joinedForShell(verdict.test) + '\n' + verdict.mismatch->cause);
  QStringList lines;
  for (qsizetype number = 0; const Tensor& argument : verdict.arguments)
    lines += QString("argument %1: %2").arg(number++).arg(valuesOf(argument));
  if (!verdict.mismatch->name.isEmpty())
    lines << "expected: " + valuesOf(verdict.mismatch->expected)
          << "observed: " + valuesOf(verdict.mismatch->observed);
  return "The command's output computes another result than its input, whose ops mean what their "
         "documentation says. " +
         sentence(verdict.mismatch->placedDescription()) +
         (lines.isEmpty() ? "" : "\n\n" + fenced(lines.join('\n')));
}

QString failureOf(const Step& step) {
  QStringList lines;
  for (const Problem& problem : problemsOf(step))
    lines += nameOf(problem.severity) + ": " + problem.headline();
  lines += step.numberedFrames(24);
  return fenced(lines.join('\n'));
}

} // namespace

QString bugReportOf(const Reduction& reduction) {
  const Symptom& symptom = reduction.symptom;
  const QList<PassSpec> passes = symptom.plan.sliced(1, symptom.step.index.value);
  static const QRegularExpression markup(R"(([\\`*_<>\[\]]))");
  QStringList parts{"## " + symptom.description().simplified().replace(markup, R"(\\1)"),
                    "`reduced.mlir`:", fenced(QString::fromUtf8(reduction.text), "mlir"),
                    fenced(optCommandOf("reduced.mlir", passes, reduction.optTool), "sh"),
                    optCaveatOf(passes)};
  for (const DisabledPattern& disabled : reduction.disabledPatterns)
    parts += "This pattern was switched off, which the command cannot do:\n\n" +
             fenced(disabled.pattern);
  parts << (symptom.verdict ? wrongResultOf(*symptom.verdict) : failureOf(symptom.step))
        << QString("Reduced from %1 ops by Passlens " PASSLENS_VERSION ", with MLIR %2.")
               .arg(reduction.opsAtFirst)
               .arg(reduction.mlirVersion);
  parts.removeAll("");
  return parts.join("\n\n") + '\n';
}

Result<QStringList> writeReduction(const Reduction& reduction, const QString& path) {
  if (auto written = writeFile(path, reduction.text); !written)
    return written.error();
  QStringList inputs;
  const QFileInfo file(isStream(path) ? "reduced" : path);
  for (const GivenInput& input :
       reduction.symptom.verdict ? reduction.setup.inputs.given : QList<GivenInput>()) {
    // A workspace has an input's name, but not its file.
    const auto onDisk = QFileInfo(input.path).isFile() ? readArrays({input.path}) : Error();
    const auto written =
        onDisk && onDisk->first().tensor == input.tensor
            ? input.path
            : writeNewFile(file.dir().filePath(file.completeBaseName() +
                                               QString(".in%1").arg(inputs.size())),
                           ".npy", npyOf(input.tensor));
    if (!written)
      return written.error();
    inputs += *written;
  }
  return inputs;
}

} // namespace passlens
