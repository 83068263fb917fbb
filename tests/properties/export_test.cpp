#include "core/model/opt_spelling.h"
#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {

RC_GTEST_PROP(Export, IsWhatMlirOptPrints, ()) {
  const QByteArray source = drawNetwork();
  RC_LOG() << source.toStdString();
  const Plan whole = FinishedEngine(source, "to-llvm").plan;
  const QString pipeline = optPipelineOf(whole.sliced(1, drawBetween(0, whole.size() - 1)));
  RC_LOG() << pipeline.toStdString();

  const bool isGeneric = drawBetween(0, 3) == 0;
  const bool withLocations = drawBetween(0, 1) == 0;
  QStringList arguments{"--pass-pipeline=" + pipeline};
  if (isGeneric)
    arguments += "--mlir-print-op-generic";
  if (withLocations)
    arguments += "--mlir-print-debuginfo";

  FinishedEngine run(source, pipeline);
  const QByteArray exported = run.ask(protocol::AskExport{
      run.at("last"), isGeneric ? ExportFormat::Generic : ExportFormat::Mlir, withLocations});
  RC_ASSERT(exported.toStdString() == runMlirOpt(arguments, source).out.toStdString());
}

} // namespace passlens::test
