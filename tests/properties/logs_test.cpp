#include "core/model/formats/dumps.h"
#include "core/model/text/page.h"
#include "tests/engine/finished_engine.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

const QList<QByteArray> otherOutput{"", "\n", "warning: slow\n", "a.mlir:3:1: remark: {\n",
                                    "50% }\r\n"};

QByteArray drawLog(QByteArrayList& dumps) {
  QByteArray log;
  for (int count = drawBetween(2, 4); count > 0; --count) {
    dumps += drawFrom<QByteArray>({"", "#map = affine_map<(d0) -> (d0)>\n"}) +
             drawNetwork().trimmed() +
             drawFrom<QByteArray>({"", "\n#loc = loc(\"}\":1:1)", "\n\n{-#\n  x: {\n  }\n#-}"});
    log +=
        drawFrom(otherOutput) + "// -----// IR Dump After P (p) //----- //\n" + dumps.last() + '\n';
  }
  return log + drawFrom(otherOutput);
}

QByteArray damaged(QByteArray text) {
  for (int count = drawBetween(1, 12); count > 0; --count)
    text.replace(
        drawBetween(0, text.size()), drawBetween(0, 9),
        drawFrom<QByteArray>({"", "{", "}", "{\n", "\n}\n", "(", ")", "\n", "\"", "%", "#9",
                              "\n^bb1:\n", "^bb1", "@", ":9 = ", "<", "\nmodule {\n", "\xff"}));
  return text.left(drawBetween(text.size() / 2, text.size()));
}

void lookAtEveryStep(FinishedEngine& run) {
  for (const Step& step : run.steps) {
    if (!step.hasIr)
      continue;
    const Listing listing = run.ask(protocol::AskListing{step.index});
    const qsizetype lines = listing.text.count('\n') + 1;
    for (const ListedOp& op : listing.ops)
      RC_ASSERT(op.line <= lines);
    RC_ASSERT(run.ask(protocol::AskGraph{step.index}).nodes.size() >= step.ops);
  }
}

} // namespace

RC_GTEST_PROP(Logs, ReadBackAsTheirDumps, ()) {
  QByteArrayList dumps;
  const QByteArray log = drawLog(dumps);
  QByteArrayList read;
  for (const Dump& dump : readLog(viewOf(log)).dumps)
    read += QByteArrayView(dump.ir).toByteArray();
  RC_ASSERT(read == dumps);
}

RC_GTEST_PROP(Logs, DumpsOfFunctionsAddUpToTheModule, ()) {
  const QByteArray source = drawNetwork().replace("@main", "@other") + drawNetwork();
  const Outcome outcome = runMlirOpt(
      {"--pass-pipeline=builtin.module(symbol-dce,func.func(canonicalize,cse,tosa-to-arith))",
       "--mlir-disable-threading", "--mlir-print-ir-after-all"},
      source);
  FinishedEngine run(outcome.err);
  RC_ASSERT(run.steps.size() == 8);
  RC_ASSERT(run.text().trimmed().toStdString() == outcome.out.trimmed().toStdString());
}

RC_GTEST_PROP(Logs, NoCutOrChangeCrashesTheReaders, ()) {
  QByteArrayList dumps;
  FinishedEngine log(damaged(drawLog(dumps)), "");
  lookAtEveryStep(log);
  FinishedEngine foreign("util.global @g : i32\n" + damaged(dumps[0]), "");
  RC_ASSERT(foreign.inputInfo.source.isForReadingOnly());
  lookAtEveryStep(foreign);
}

RC_GTEST_PROP(Sketches, HaveTheOpsAndEdgesThatMlirFinds, ()) {
  FinishedEngine real(drawNetwork(), drawFrom<QString>({"", "default", "to-llvm"}));
  const QByteArray text = real.ask(protocol::AskExport{
      real.at("last"), drawFrom<ExportFormat>({ExportFormat::Mlir, ExportFormat::Generic})});
  const QByteArray header = "// -----// IR Dump After P (p) //----- //\n";
  FinishedEngine sketched(header + text + header + text);
  const auto edgesOf = [](FinishedEngine& run) {
    const Graph graph = run.ask(protocol::AskGraph{run.at("last")});
    std::multiset<std::string> edges;
    for (const GraphEdge& edge : graph.edges)
      if (edge.kind == EdgeKind::Value &&
          graph.nodes[graph.nodes[edge.to].parent].body == Body::Main)
        edges.insert((graph.nodes[edge.from].name + '>' + graph.nodes[edge.to].name).toStdString());
    return edges;
  };
  RC_ASSERT(edgesOf(sketched) == edgesOf(real));
}

} // namespace passlens::test
