#include "core/model/tensor/npy.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

#include <cmath>
#include <zip.h>

namespace passlens::test {
namespace {

QString writeNpz(const QString& path, const QList<std::pair<const char*, QByteArray>>& members,
                 int method) {
  zip_t* archive = zip_open(qPrintable(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : members)
    zip_set_file_compression(
        archive,
        zip_file_add(archive, name, zip_source_buffer(archive, bytes.constData(), bytes.size(), 0),
                     0),
        method, 0);
  zip_close(archive);
  return path;
}

} // namespace

TEST(Statistics, NameTheFirstValueThatIsNotFiniteAtAnyStep) {
  const Scratch scratch;
  const QString input = scratch.write("in.npy", npyOf(tensorFrom("1x2xf32: -1 100")));
  for (const char* step : {"0", "lowering"}) {
    const Outcome outcome = runPasslens(
        {"run", "-", "--at", step, "--input", input, "--stats", "--against", "0", "--json"},
        knownCase("overflow_in_exp"));
    EXPECT_EQ(outcome.json("first_not_finite")["line"].toInt(), 3) << step;
    const QJsonObject last = outcome.json("values").toArray().last().toObject();
    EXPECT_EQ(last["line"].toInt(), 4);
    EXPECT_NEAR(last["max"].toDouble(), std::exp(-1.0), 1e-6);
    EXPECT_EQ(last["not_finite"].toInt(-1), 0);
    EXPECT_LT(last["error"].toDouble(1), 1e-6);
  }
}

TEST(Arrays, AnNpzGivesItsArraysInOrder) {
  const Scratch scratch;
  const QList<std::pair<const char*, QByteArray>> members{
      {"z.npy", npyOf(tensorFrom("2xi32: 9 8"))}, {"a.npy", npyOf(tensorFrom("2xi32: 3 2"))}};
  for (const int method : {ZIP_CM_STORE, ZIP_CM_DEFLATE}) {
    const Outcome outcome =
        runPasslens({"run", "-", "--input", writeNpz(scratch.filePath("in.npz"), members, method)},
                    knownCase("intdiv_runtime"));
    EXPECT_THAT(outcome.out, Has("3, 4"));
  }
  QByteArray damaged = contentOf(writeNpz(scratch.filePath("in.npz"), members, ZIP_CM_STORE));
  damaged[damaged.indexOf(members[0].second) + members[0].second.size() - 1] = 1;
  for (const QByteArray& bytes : {damaged, damaged.left(60)}) {
    const Outcome outcome = runPasslens({"run", "-", "--input", scratch.write("bad.npz", bytes)},
                                        knownCase("intdiv_runtime"));
    EXPECT_EQ(outcome.exitCode, 2);
    EXPECT_THAT(outcome.err, Has("bad.npz"));
  }
}

TEST(Arrays, AVoidTypeHoldsTheBitsOfAFloatThatNumpyLacks) {
  const Scratch scratch;
  for (const auto& [type, bits, from, to, exitCode] :
       {std::tuple("bf16", "1xi16: 16320", "<i2", "|V2", 0),
        {"f8E4M3FN", "1xi8: 60", "|i1", "|V1", 0},
        {"f8E5M2", "1xi8: 62", "|i1", "<f1", 0},
        {"f16", "1xi16: 16320", "<i2", "|V2", 2}}) {
    const Outcome outcome = runPasslens(
        {"run", "-", "--at", "0", "--input",
         scratch.write("in.npy", npyOf(tensorFrom(bits)).replace(from, to))},
        QString("func.func @main(%x: tensor<1x%1>) -> tensor<1x%1> { return %x : tensor<1x%1> }")
            .arg(type)
            .toUtf8());
    EXPECT_EQ(outcome.exitCode, exitCode) << type;
    EXPECT_THAT(outcome.out + outcome.err, Has(exitCode == 0 ? "1.5" : "void16"));
  }
}

} // namespace passlens::test
