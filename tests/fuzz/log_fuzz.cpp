#include "core/engine/follow/follow.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/text_steps.h"

namespace passlens::fuzz {

void tryInput(const QByteArray& bytes) {
  TextSteps steps;
  int count = 0;
  // With no budget, each step is also read again.
  std::ignore = followLog(readLog(viewOf(bytes)), {.source = bytes, .snapshotBytes = 0},
                          steps.recorder, [&](const protocol::FromEngine& message) {
                            count += std::holds_alternative<Step>(message) ? 1 : 0;
                          });
  for (int step = 0; step < count; ++step)
    steps.show({step});
}

} // namespace passlens::fuzz
