#include "core/model/pipeline/opt_spelling.h"

#include <QRegularExpression>

namespace passlens {

namespace {

const char* const swapName = "swap-slice-of-pad";
const char* const swapTwin = "test-linalg-transform-patterns";
const char* const swapTwinOption = "test-swap-subtensor-padtensor";
const char* const approximateTwin = "test-math-polynomial-approximation";

} // namespace

PassSpec inOwnSpelling(PassSpec pass) {
  static const QRegularExpression swapOn(QString("^%1(=(true|1))?$").arg(swapTwinOption));
  if (pass.name == swapTwin && swapOn.match(pass.options).hasMatch()) {
    pass.name = swapName;
    pass.options.clear();
  } else if (pass.name == approximateTwin) {
    pass.name = approximateName;
    pass.options.replace("enable-avx2", "avx2");
  }
  return pass;
}

PassSpec inOptSpelling(PassSpec pass) {
  if (pass.name == swapName) {
    pass.name = swapTwin;
    pass.options = swapTwinOption;
  } else if (pass.name == approximateName) {
    pass.name = approximateTwin;
    pass.options = withOption(pass.options, "exact", {}).replace("avx2", "enable-avx2");
  }
  return pass;
}

QString optPipelineOf(const QList<PassSpec>& passes) {
  QStringList texts;
  for (const PassSpec& pass : passes)
    if (!pass.reportsFindings())
      texts += textOf(inOptSpelling(pass));
  return "builtin.module(" + texts.join(',') + ')';
}

QString optCaveatOf(const QList<PassSpec>& passes) {
  QStringList caveats;
  for (const PassSpec& pass : passes) {
    const QString guard = optionValue(pass.options, "guard").toLower();
    if (pass.name == swapName && (guard == "false" || guard == "0"))
      caveats += "mlir-opt's twin of swap-slice-of-pad always adds the guard.";
    if (pass.name == approximateName && !optionValue(pass.options, "exact").isEmpty())
      caveats += "mlir-opt's twin of approximate-math leaves no function exact.";
  }
  caveats.removeDuplicates();
  return caveats.join(' ');
}

} // namespace passlens
