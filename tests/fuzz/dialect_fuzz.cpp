#include "core/model/common/size_limits.h"
#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"
#include "core/model/text/long_runs.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/text_steps.h"

namespace passlens::fuzz {

namespace {

struct OneText : TextSource {
  explicit OneText(SourceRequest& request) : TextSource(request) {}
  using TextSource::record;
  Result<> run() override { return {}; }
};

} // namespace

void tryInput(const QByteArray& bytes) {
  excessIn(viewOf(bytes));
  partTitlesOf(bytes);
  runLinesOf(bytes, "test.mlir");
  reproducerPipelineOf(bytes);
  LongRuns runs;
  require(runs.restore(viewOf(runs.shorten(viewOf(bytes)))) == bytes);
  SourceRequest request({}, {});
  OneText steps(request);
  Step step;
  steps.record(step, bytes,
               [](const Sketch& sketch, size_t op) { return sketch.ops[op].position; });
  showStep(steps.passes(), {});
}

} // namespace passlens::fuzz
