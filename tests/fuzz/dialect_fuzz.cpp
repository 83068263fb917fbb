#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"
#include "core/model/size_limits.h"
#include "core/model/text/long_runs.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/text_steps.h"

namespace passlens::fuzz {

void tryInput(const QByteArray& bytes) {
  excessIn(viewOf(bytes));
  partTitlesOf(bytes);
  runLinesOf(bytes, "test.mlir");
  reproducerPipelineOf(bytes);
  LongRuns runs;
  require(runs.restore(viewOf(runs.shorten(viewOf(bytes)))) == bytes);
  TextSteps steps;
  Step step;
  steps.recorder.record(step, bytes,
                        [](const Sketch& sketch, size_t op) { return sketch.ops[op].position; });
  steps.show({});
}

} // namespace passlens::fuzz
