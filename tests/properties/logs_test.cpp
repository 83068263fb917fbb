#include "core/model/formats/text_ir.h"
#include "core/model/log/dumps.h"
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

QByteArray drawFunction(const char* name) {
  QByteArray body;
  int last = 0;
  for (int count = drawBetween(0, 3); count > 0; --count, ++last)
    body += "%v" + QByteArray::number(last + 1) + " = tosa." +
            drawFrom<QByteArray>({"abs", "exp", "log", "identity", "reciprocal"}) + " %v" +
            QByteArray::number(drawBetween(0, last)) + " : (tensor<4xf32>) -> tensor<4xf32>\n";
  return QByteArray("func.func @") + name + "(%v0: tensor<4xf32>) -> tensor<4xf32> {\n" + body +
         "return %v" + QByteArray::number(last) + " : tensor<4xf32>\n}\n";
}

QByteArray drawNestedModule() {
  const auto drawFunctions = [] {
    return drawFunction("f") + (drawBetween(0, 1) == 0 ? "" : drawFunction("g"));
  };
  QByteArray source = drawBetween(0, 1) == 0 ? "" : drawFunctions();
  for (const char* name : {"@a", "@b", "@c"})
    source += QByteArray("module ") + (drawBetween(0, 3) == 0 ? "" : name) + " {\n" +
              drawFunctions() + "}\n";
  return source + "memref.global @x : memref<i32>\n";
}

QStringList drawNestedPasses() {
  QStringList passes;
  for (int count = drawBetween(2, 5); count > 0; --count) {
    const auto simple = drawFrom<QString>({"cse", "canonicalize"});
    const auto onFunction = drawFrom<QString>({simple, "tosa-to-linalg"});
    passes += drawFrom<QString>({simple, "builtin.module(" + simple + ')',
                                 "func.func(" + onFunction + ')',
                                 "builtin.module(func.func(" + onFunction + "))",
                                 "builtin.module(func.func(" + onFunction + "))"});
  }
  return passes;
}

/// Returns the text of each function and global, by its place in the module.
std::vector<QByteArray> leavesOf(const QByteArray& text) {
  const TextIr ir(text);
  std::vector<QByteArray> leaves;
  for (const OutlinedOp& op : symbolOutlineOf(viewOf(ir.plain.text())))
    if (op.name != "builtin.module")
      leaves.push_back(
          QByteArray::number(TextIr(QByteArrayView(op.text).toByteArray()).fingerprint()));
  return leaves;
}

} // namespace

// Threads take the functions through their passes in any order. So each function of a step must be
// as it is after some pass of Passlens's own run, and no function may go back.
RC_GTEST_PROP(Logs, EachStepIsOneOfTheRealRunOrIsInDoubt, ()) {
  const QByteArray source = drawNestedModule();
  const QString pipeline = "builtin.module(" + drawNestedPasses().join(',') + ')';
  const QStringList flags =
      drawFrom<QStringList>({{"--mlir-print-ir-after-all"},
                             {"--mlir-print-ir-before-all"},
                             {"--mlir-print-ir-after-all", "--mlir-print-ir-before-all"},
                             {"--mlir-print-ir-after-all", "--mlir-print-ir-after-change"}}) +
      drawFrom<QStringList>({{},
                             {"--mlir-disable-threading"},
                             {"--mlir-disable-threading", "--mlir-print-ir-module-scope"}}) +
      drawFrom<QStringList>({{}, {"--mlir-print-debuginfo"}});
  // With threads, mlir-opt can deadlock if it verifies a nested module in order to print it.
  const QByteArray text =
      runMlirOpt(QStringList{"-p", pipeline, "--mlir-print-assume-verified"} + flags, source).err;
  RC_PRE(text.count("IR Dump") > 1);
  RC_LOG() << source.toStdString() << pipeline.toStdString() << ' '
           << flags.join(' ').toStdString();
  FinishedEngine own(source, pipeline);
  std::vector<std::vector<QByteArray>> real;
  for (const Step& step : own.steps)
    real.push_back(leavesOf(own.ask(protocol::AskExport{step.index})));
  FinishedEngine log(text);
  if (std::ranges::none_of(readLog(viewOf(text)).dumps, &Dump::isTopLevel)) {
    RC_ASSERT(!log.steps[0].doubts.ir.isEmpty());
    return;
  }
  std::vector<size_t> reached(real[0].size());
  for (const Step& step : log.steps) {
    RC_CLASSIFY(step.index.next().value == log.steps.size() && step.doubts.ir.isEmpty(),
                "ends whole");
    if (!step.doubts.ir.isEmpty())
      continue;
    RC_LOG() << "\nstep " << step.index.value;
    const std::vector<QByteArray> leaves = leavesOf(log.ask(protocol::AskExport{step.index}));
    RC_ASSERT(leaves.size() == reached.size());
    for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      while (reached[leaf] < real.size() && real[reached[leaf]][leaf] != leaves[leaf])
        ++reached[leaf];
      RC_ASSERT(reached[leaf] < real.size());
    }
    if (step.index.next().value == log.steps.size() &&
        !flags.contains("--mlir-print-ir-before-all"))
      RC_ASSERT(leaves == real.back());
  }
}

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
