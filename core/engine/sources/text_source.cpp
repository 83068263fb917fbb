#include "core/engine/sources/text_source.h"

#include "core/engine/sources/op_matching.h"
#include "core/engine/sources/recorded_values.h"
#include "core/model/text/page.h"

#include <llvm/Support/xxhash.h>

namespace passlens {
namespace {

quint64 fingerprintOf(const QByteArray& text) {
  return llvm::xxh3_64bits(llvm::StringRef(viewOf(text)));
}

} // namespace

void TextSource::record(Step& step, const QByteArray& text, const Placer& placeOf) {
  if (step.index.value == 0 || text != text_) {
    Sketch sketch = sketchOf(viewOf(text));
    Transcribed made = transcribe(*context_, text, sketch);
    const std::vector<int> origins = matchOps(sketch_, sketch);
    SourcePositions unmatched;
    llvm::DenseMap<mlir::Operation*, OpId> parents;
    for (size_t op = 0; op < origins.size(); ++op) {
      if (origins[op] < 0)
        unmatched[made.ops[op]] = placeOf(sketch, op);
      else
        parents[made.ops[op]] = Lineage::idOf(ops_[origins[op]]);
    }
    if (step.index.value == 0) {
      recording_.lineage().adoptInput(*made.module, unmatched);
    } else {
      parents[*made.module] = Lineage::idOf(snapshot_.module());
      TracedOps traced = untracedOpsOf(*made.module);
      for (TracedOp& op : traced) {
        if (const auto parent = parents.find(op.op); parent != parents.end())
          op.parents = {parent->second};
        else
          op.source = unmatched.lookup(op.op);
      }
      recording_.lineage().addStep(traced, step.index);
      step.changed = true;
    }
    recording_.lineage().stamp(*made.module);
    text_ = text;
    sketch_ = std::move(sketch);
    ops_ = std::move(made.ops);
    snapshot_ = {.owner = sharedModule(std::move(made.module)),
                 .isValid = false,
                 .transcript = made.transcript,
                 .fingerprint = fingerprintOf(text)};
  }
  step.fingerprint = snapshot_.fingerprint;
  step.sharesListing = step.index.value > 0 && !step.changed;
  setOpCounts(step, recording_.lineage().countOps());
  recording_.add(snapshot_, step.ops, /*isBase=*/true, text.size());
}

void TextSource::keepWithin(qint64 bytes, const Reread& textOf) {
  recording_.keepWithin(bytes,
                        [this, textOf](const Snapshot& base, StepIndex from,
                                       StepIndex to) -> std::optional<Snapshot> {
                          const QByteArray text = textOf(base.transcript->text, from, to);
                          Transcribed made = transcribe(*context_, text, sketchOf(viewOf(text)));
                          if (!recording_.restamp(*made.module, fingerprintOf(text), to))
                            return std::nullopt;
                          return Snapshot{.owner = sharedModule(std::move(made.module)),
                                          .transcript = made.transcript};
                        });
}

} // namespace passlens
