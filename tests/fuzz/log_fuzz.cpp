#include "core/engine/sources/step_source.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/text_steps.h"

namespace passlens::fuzz {

void tryInput(const QByteArray& bytes) {
  int count = 0;
  SourceRequest request({.config = {.source = bytes}}, [&](const protocol::FromEngine& message) {
    count += std::holds_alternative<Step>(message) ? 1 : 0;
  });
  // With fewer dumps, MLIR's parser would be fuzzed too.
  if (!request.prepare() || request.log.dumps.size() < 2)
    return;
  const OpenedSource log = openLog(request);
  std::ignore = (*log)->run();
  for (int step = 0; step < count; ++step)
    showStep((*log)->steps(), {step});
}

} // namespace passlens::fuzz
