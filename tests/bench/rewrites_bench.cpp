#include "core/client/run/session.h"
#include "tests/bench/bench.h"
#include "tests/support/programs.h"

namespace passlens::bench {
namespace {

void waitForEnd(const Session& session) {
  QEventLoop loop;
  QObject::connect(&session, &Session::ended, &loop, &QEventLoop::quit);
  loop.exec();
}

void benchReplay(Bench& bench, const QString& pass, const QByteArray& source) {
  const protocol::Run run{{"model.mlir", source, *parsePipeline(pass)}};
  const auto plain = Session::start(run, {});
  waitForEnd(*plain);
  const auto inside = plain->into({1});
  waitForEnd(*inside);
  const double watched = medianOf(5, [&] {
    const auto again = plain->into({1});
    waitForEnd(*again);
    return again->rewrites().end.milliseconds;
  });
  bench.report(
      QString("Replay %1 rewrites of %2").arg(inside->rewrites().rewrites.size()).arg(pass),
      watched, "the plain pass",
      medianOf(5,
               [&] {
                 const auto again = Session::start(run, {});
                 waitForEnd(*again);
                 return again->steps()[1].milliseconds;
               }),
      2);
}

} // namespace

void benchRewrites(Bench& bench) {
  const QString model = bench.madeModel({"3300"});
  benchReplay(bench, "tosa-to-linalg",
              test::runPasslens({"export", model, "--at", "tosa-to-linalg-named"}).out);
  benchReplay(bench, "canonicalize",
              test::runPasslens(
                  {"export", bench.madeModel({"4800"}), "--at", "convert-elementwise-to-linalg"})
                  .out);

  // A crash outside any pattern, so that nothing but the search finds its op.
  const QByteArray kind = "tensor<1x8x8x4xf32>";
  QByteArray source = test::contentOf(bench.madeModel({"52"}));
  source.insert(
      source.indexOf("%151 = "),
      "%wide = tensor.cast %150 : " + kind +
          " to tensor<*xf32>\n%pool = tosa.max_pool2d %wide {kernel = array<i64: 1, 1>, pad = "
          "array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> " +
          kind + '\n');
  const QStringList request{bench.scratch().write("planted.mlir", source), "--pipeline",
                            "tosa-infer-shapes"};
  test::Outcome reduced{};
  const double reducing = medianOf(3, [&] {
    return millisecondsOf([&] {
      reduced = test::runPasslens(
          QStringList{"reduce", "--json", "-o", bench.scratch().filePath("small.mlir")} + request);
    });
  });
  bench.report(QString("Reduce %1 ops to %2")
                   .arg(reduced.json("ops_before").toInt())
                   .arg(reduced.json("ops").toInt()),
               reducing, "one run",
               medianOf(5,
                        [&] {
                          return millisecondsOf(
                              [&] { test::runPasslens(QStringList{"step"} + request); });
                        }),
               100);
}

} // namespace passlens::bench
