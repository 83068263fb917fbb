#include "core/engine/recording/recording_file.h"
#include "core/engine/sources/step_source.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/text_steps.h"

namespace passlens::fuzz {
namespace {

/// A checksum would turn nearly every mutation away at the door.
QByteArray withRightChecksums(const QByteArray& bytes) {
  std::string mended = std::string(plrec::magic) + plrec::encoded(plrec::formatVersion);
  plrec::Decoder frames(viewOf(bytes).substr(std::min<size_t>(mended.size(), bytes.size())));
  while (true) {
    int tag = 0;
    int64_t checksum = 0;
    plrec::Text record;
    frames(tag, checksum, record);
    if (frames.hasFailed())
      return QByteArray::fromStdString(mended);
    mended += plrec::encoded(tag, plrec::checksumOf(record), record);
  }
}

} // namespace

void tryInput(const QByteArray& bytes) {
  for (const std::optional<StepIndex> into : {std::optional<StepIndex>(), {{2}}}) {
    int count = 0;
    SourceRequest request({.config = {.source = withRightChecksums(bytes)}, .into = into},
                          [&](const protocol::FromEngine& message) {
                            const auto* step = std::get_if<Step>(&message);
                            count += step && step->hasIr ? 1 : 0;
                          });
    const OpenedSource source = openRecording(request);
    if (!source || !(*source)->run())
      return;
    for (int step = 0; step < (into ? 1 : count); ++step)
      if ((*source)->steps().snapshotOf({step}) &&
          (*source)->steps().snapshotOf({std::max(step - 1, 0)}))
        showStep((*source)->steps(), {step});
    if (count < 3)
      return;
  }
}

} // namespace passlens::fuzz
