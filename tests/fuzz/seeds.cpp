// Writes the first inputs of each fuzzer, all made from the bundled examples.

#include "core/engine/engine.h"
#include "core/model/tensor/npy.h"
#include "core/protocol/codec.h"
#include "tests/fuzz/recording_seed.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

#include <QCoreApplication>
#include <QDir>

namespace passlens::test {
namespace {

void writeSeed(const QString& fuzzer, const QByteArray& bytes) {
  QDir().mkpath(fuzzer);
  QFile file(fuzzer + '/' + QString::number(qHash(bytes), 16));
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
    throw std::runtime_error(file.errorString().toStdString());
}

void writeSeedsOf(const QByteArray& source) {
  writeSeed("dialect", QByteArray(source).replace("tosa.", "mine."));
  writeSeed("dialect", runMlirOpt({"--mlir-print-op-generic"}, source).out);
  for (const char* when : {"--mlir-print-ir-after-all", "--mlir-print-ir-before-all"})
    writeSeed(
        "log",
        runMlirOpt(
            {"--pass-pipeline=builtin.module(cse,func.func(tosa-to-linalg),canonicalize)", when},
            source)
            .err);

  const protocol::Run run{{"example.mlir", source, {.preset = "to-llvm"}}};
  writeSeed("protocol", protocol::encode(protocol::ToEngine(run)).bytes);
  Engine engine(run, [](const protocol::FromEngine& message) {
    writeSeed("protocol", protocol::encode(message).bytes);
  });
  engine.run();
  writeSeed("dialect", std::get<QByteArray>(engine.answer(protocol::AskExport{{1}})));
  for (const protocol::Question& question : std::initializer_list<protocol::Question>{
           protocol::AskListing{}, protocol::AskGraph{}, protocol::AskLevelUsage{},
           protocol::AskProgram{}, protocol::AskHistory{{9}, {{}, {OpId{3}}}}}) {
    writeSeed("protocol", protocol::encode(protocol::ToEngine(question)).bytes);
    writeSeed("protocol", protocol::encode(protocol::FromEngine(engine.answer(question))).bytes);
  }
}

} // namespace
} // namespace passlens::test

int main(int argc, char** argv) {
  using namespace passlens::test;
  const QCoreApplication application(argc, argv);
  for (const char* name :
       {"validation", "decomposition", "pad_folding", "lowering", "approximation"})
    writeSeedsOf(example(name));
  writeSeed("dialect", runMlirOpt({"--convert-scf-to-cf"}, knownCase("hang_dead_loop")).out);
  writeSeed("recording", passlens::fuzz::uncompressed(contentOf(CASES "/version1.plrec")));
  for (const char* tensor : {"2x3xf32: 1 nan", "4xi8: -1", "f16: 2", "2x0xi64: 0", "3xi1: 1 0"}) {
    QByteArray file = passlens::npyOf(tensorFrom(tensor));
    writeSeed("npy", file);
    writeSeed("npy", file.replace("False", "True ").replace("'<", "'>"));
  }
}
