#include "tests/bench/bench.h"
#include "tests/support/programs.h"

namespace passlens::bench {
namespace {

/// Writes 5,000 lines of array expressions, loops and branches.
QByteArray fortranProgram() {
  QString program;
  for (int number = 1; number <= 250; ++number)
    program += QString(R"(subroutine kernel%1(u, v, w, n, total)
  implicit none
  integer, intent(in) :: n
  real, intent(inout) :: u(n), v(n), w(n, n)
  real, intent(out) :: total
  integer :: i, j
  u(2:n-1) = 0.5 * (v(1:n-2) + v(3:n)) + %1.0
  do j = 1, n
    do i = 1, n
      if (w(i, j) > %1.5) then
        w(i, j) = w(i, j) * u(i) - v(j)
      else
        w(i, j) = sqrt(abs(w(i, j))) + u(j)
      end if
    end do
  end do
  v = max(u, v / %1.0)
  total = sum(u * v) + maxval(w)
  if (total < 0) total = -total
end subroutine
)")
                   .arg(number);
  return program.toUtf8();
}

} // namespace

void benchCompiler(Bench& bench) {
  const QString recording = bench.scratch().filePath("kernels.plrec");
  const QString log = bench.scratch().filePath("kernels.log");
  const QStringList plain{FLANG, "-O2",
                          "-c",  bench.scratch().write("kernels.f90", fortranProgram()),
                          "-o",  bench.scratch().filePath("kernels.o")};
  const QStringList recorded =
      QStringList{test::passlensPath(), "record", "-o", recording, "--"} + plain;
  const QStringList logged = QStringList{"sh", "-c", R"(exec "$@" 2>"$0")", log} + plain +
                             QStringList{"-mmlir", "--mlir-print-ir-after-all"};
  const auto [own, logging] = timePrograms(1, recorded, logged);
  bench.report("Record flang on 5,000 lines", own, "--mlir-print-ir-after-all", logging, 1);
  const auto [again, alone] = timePrograms(3, recorded, plain);
  bench.report("The same", again, "the plain compile", alone, 1.3);
  const auto megabytesOf = [](const QString& path) {
    return static_cast<double>(QFileInfo(path).size()) / 1e6;
  };
  bench.report("The recording", megabytesOf(recording), "that log", megabytesOf(log), 0.1, "MB");
}

} // namespace passlens::bench
