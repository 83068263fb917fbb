#include "core/engine/follow/text_recorder.h"

#include "core/engine/follow/op_matching.h"
#include "core/model/text/page.h"

namespace passlens {

void TextRecorder::record(Step& step, const QByteArray& text, const Placer& placeOf) {
  if (step.index.value == 0 || text != text_) {
    Sketch sketch = sketchOf(viewOf(text));
    Transcribed made = transcribe(context_, text, sketch);
    const std::vector<int> origins = matchOps(sketch_, sketch);
    SourcePositions strangers;
    for (size_t op = 0; op < origins.size(); ++op) {
      if (origins[op] < 0)
        strangers[made.ops[op]] = placeOf(sketch, op);
      else
        made.ops[op]->setLoc(ops_[origins[op]]->getLoc());
    }
    if (step.index.value == 0) {
      recording_.lineage().adoptInput(*made.module, strangers);
    } else {
      made.module.get()->setLoc(snapshot_.module()->getLoc());
      recording_.lineage().afterPass(*made.module, step.index, strangers);
      step.changed = true;
    }
    text_ = text;
    sketch_ = std::move(sketch);
    ops_ = std::move(made.ops);
    snapshot_ = {.owner = sharedModule(std::move(made.module)),
                 .isValid = false,
                 .transcript = made.transcript};
  }
  step.sharesListing = step.index.value > 0 && !step.changed;
  recording_.lineage().countOps(step);
  recording_.add(snapshot_, step.ops);
}

void TextRecorder::keepWithin(qint64 bytes, const Reread& textOf) {
  recording_.keepWithin(bytes,
                        [this, textOf](const Snapshot& base, StepIndex from,
                                       StepIndex to) -> std::optional<Snapshot> {
                          const QByteArray text = textOf(base.transcript->text, from, to);
                          Transcribed made = transcribe(context_, text, sketchOf(viewOf(text)));
                          if (!recording_.restamp(*made.module, to))
                            return std::nullopt;
                          return Snapshot{.owner = sharedModule(std::move(made.module)),
                                          .transcript = made.transcript};
                        });
}

} // namespace passlens
