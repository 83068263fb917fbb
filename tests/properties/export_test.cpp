#include "core/model/pipeline/opt_spelling.h"
#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {

namespace {

/// A function of loops, buffers, vectors and branches, in a drawn order.
QByteArray drawLoopNest() {
  const QString memref = QString("memref<%1xf32>").arg(4 * drawBetween(1, 4));
  QString body;
  for (int count = drawBetween(1, 5); count > 0; --count)
    body +=
        drawFrom<QString>(
            {("affine.for %i = 0 to 4 { %x = affine.load %m[%i] : M\n"
              "%y = arith.mulf %x, %s : f32\n affine.store %y, %m[3 - %i] : M }"),
             ("scf.for %i = %zero to %n step %one { %x = memref.load %m[%i] : M\n"
              "%p = arith.cmpf ogt, %x, %s : f32\n scf.if %p { memref.store %s, %m[%i] : M } }"),
             ("%v# = vector.transfer_read %m[%n], %s : M, vector<4xf32>\n"
              "%w# = vector.fma %v#, %v#, %v# : vector<4xf32>\n"
              "vector.transfer_write %w#, %m[%zero] : vector<4xf32>, M"),
             "%c# = memref.alloca() : M\n memref.copy %m, %c# : M to M",
             "%t# = llvm.fadd %s, %s : f32\n memref.store %t#, %m[%one] : M",
             ("%r# = scf.while (%a = %n) : (index) -> index {\n"
              "%p = arith.cmpi sgt, %a, %zero : index\n scf.condition(%p) %a : index\n"
              "} do { ^bb0(%a: index): %b = arith.subi %a, %one : index\n"
              "cf.assert %ok, \"no\"\n scf.yield %b : index }")})
            .replace("#", QString::number(count)) +
        '\n';
  return QString("func.func @f(%m: M, %s: f32, %n: index, %ok: i1) {\n%zero = arith.constant 0 : "
                 "index\n"
                 "%one = arith.constant 1 : index\n" +
                 body + "return\n}")
      .replace("M", memref)
      .toUtf8();
}

void holdAgainstMlirOpt(const QByteArray& source, const QString& wholePipeline) {
  RC_LOG() << source.toStdString();
  const FinishedEngine whole(source, wholePipeline);
  RC_ASSERT_FALSE(whole.steps.last().stopsRun());
  const QString pipeline =
      optPipelineOf(whole.plan.sliced(1, drawBetween(0, whole.plan.size() - 1)));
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

} // namespace

RC_GTEST_PROP(Export, IsWhatMlirOptPrints, ()) {
  holdAgainstMlirOpt(drawNetwork(), "to-llvm");
}

RC_GTEST_PROP(Export, IsWhatMlirOptPrintsOfLoopsBuffersAndVectors, ()) {
  holdAgainstMlirOpt(
      drawLoopNest(),
      "affine-loop-unroll{unroll-factor=2},canonicalize,convert-vector-to-scf,lower-affine,"
      "loop-invariant-code-motion,cse,convert-scf-to-cf,convert-vector-to-llvm,"
      "convert-to-llvm,reconcile-unrealized-casts");
}

} // namespace passlens::test
