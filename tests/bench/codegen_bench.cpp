#include "tests/bench/bench.h"
#include "tests/support/programs.h"

namespace passlens::bench {
namespace {

struct Kernel {
  const char* title;
  /// The function @f takes three tensors of rank 4, and returns one.
  const char* shapes;
  const char* body;
};

/// Calls the function as a user's own harness would. It frees what a call leaves, off the clock.
constexpr const char* harness = R"(
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
typedef struct { float *base, *data; long offset, sizes[4], strides[4]; } Memref;
void _mlir_ciface_f(Memref*, Memref*, Memref*, Memref*);
void *blocks[64], *__real_malloc(size_t);
int count;
void* __wrap_malloc(size_t size) { return blocks[count++] = __real_malloc(size); }
int order(const void* a, const void* b) { return *(double*)a < *(double*)b ? -1 : 1; }
int main(int argc, char** argv) {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  Memref in[3] = {0}, out;
  for (int m = 0; m < 3; ++m) {
    long size = 1;
    for (int axis = 3; axis >= 0; --axis)
      in[m].strides[axis] = size, size *= in[m].sizes[axis] = atol(argv[1 + 4 * m + axis]);
    in[m].data = aligned_alloc(64, 4 * size + 64);
    for (long i = 0; i < size; ++i) in[m].data[i] = 2 * drand48() - 1;
  }
  double times[41];
  for (int run = 0; run < 41; ++run) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    _mlir_ciface_f(&out, in, in + 1, in + 2);
    clock_gettime(CLOCK_MONOTONIC, &end);
    times[run] = 1e3 * (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e6;
    while (count) free(blocks[--count]);
  }
  qsort(times, 41, sizeof *times, order);
  printf("%g", times[20]);
})";

constexpr auto timedKernels = std::to_array<Kernel>({
    {"A matmul", "1x1x192x256 1x1x256x160 1x1x192x160",
     "%r = linalg.contract indexing_maps = [affine_map<(p, q, i, j, k) -> (p, q, i, k)>, "
     "affine_map<(p, q, i, j, k) -> (p, q, k, j)>, affine_map<(p, q, i, j, k) -> (p, q, i, j)>] "
     "ins(%a, %b : !a, !b) outs(%c : !c) -> !c"},
    {"A convolution", "1x34x34x24 3x3x24x40 1x32x32x40",
     "%r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : !a, !b) outs(%c : !c) -> !c"},
    {"An elementwise chain", "2x16x60x100 2x16x60x100 2x16x60x100",
     "%p = arith.mulf %a, %b : !c\n%s = arith.addf %p, %c : !c\n%t = math.tanh %s : !c\n"
     "%r = arith.maximumf %t, %a : !c"},
});

QByteArray outputOf(const test::Outcome& outcome) {
  if (outcome.exitCode != 0)
    throw std::runtime_error(outcome.err.toStdString());
  return outcome.out;
}

} // namespace

void benchTiming(Bench& bench) {
  for (const Kernel& kernel : timedKernels) {
    const QStringList shapes = QString(kernel.shapes).split(' ');
    const QString model = bench.scratch().write(
        "kernel.mlir",
        QString("!a = tensor<%1xf32>\n!b = tensor<%2xf32>\n!c = tensor<%3xf32>\n")
                .arg(shapes[0], shapes[1], shapes[2])
                .toUtf8() +
            "func.func @f(%a: !a, %b: !b, %c: !c) -> !c attributes {llvm.emit_c_interface} {\n" +
            kernel.body + "\nreturn %r : !c\n}\n");
    const QString llvmIr = bench.scratch().filePath("kernel.ll");
    const QString program = bench.scratch().filePath("kernel");
    outputOf(test::runPasslens({"export", model, "-o", llvmIr}));
    outputOf(test::runProgram(CLANG, {"-O3", "-march=native", llvmIr,
                                      bench.scratch().write("harness.c", harness),
                                      "-Wl,--wrap=malloc", "-lm", "-o", program}));
    const auto [own, clangs] = mediansInTurn(
        5,
        [&] {
          return test::runPasslens({"profile", model, "--json"}).json("ms").toDouble(HUGE_VAL);
        },
        [&] {
          return outputOf(test::runProgram(program, shapes.join('x').split('x'))).toDouble();
        });
    bench.report(kernel.title + QString(", as profile times it"), own * 1000,
                 "clang -O3 -march=native", clangs * 1000, 1.25, "us");
  }
}

} // namespace passlens::bench
