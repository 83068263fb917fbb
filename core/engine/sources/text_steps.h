#pragma once

#include "core/engine/load/transcript.h"
#include "core/model/log/excerpt.h"
#include "core/model/run/step.h"
#include "core/recorder/snapshots/step_store.h"

#include <map>

namespace passlens {

/// The steps of a source that has only text. A step replaces the text of one op, and costs the size
/// of that op. An op's id is kept under its line, so every line that a source gives needs a number
/// of its own. One thread records, while one other reads.
class TextSteps final : public StepStore {
public:
  /// Returns all that a recorded step shows.
  using TextOf = std::function<Excerpt(StepIndex)>;
  /// Returns the position in the user's file, if any, of the op with the given index.
  using Placer = std::function<Position(const Sketch&, size_t)>;

  struct Change {
    /// A loose op is no part of the module, and lasts until all of that is replaced.
    enum class Extent { Whole, Inner, Loose };

    Excerpt before;
    Excerpt after;
    Extent extent = Extent::Whole;
    /// If `after` is the module, this is the op that the pass ran on.
    QString scope;
    /// Without this, an op's position is its place in the log.
    Placer placeOf;
  };

  explicit TextSteps(TextOf textOf) : textOf_(std::move(textOf)) {}

  /// Records the next step, and fills in its fingerprint, its op counts and whether it changed.
  void record(Step& step, const Change& change);

  const Lineage& lineage() const override { return lineage_; }
  std::optional<Snapshot> snapshotOf(StepIndex step) const override;
  const StepChanges& changesOf(StepIndex step) const override;

private:
  /// A text with the ids of its ops.
  struct Version {
    explicit Version(const Excerpt& text) : ir(text.read()) {}

    TextIr ir;
    std::vector<OpId> ids;
    /// This is made only for a step that changed something.
    Transcribed made;
  };
  struct Tally {
    std::map<std::string, int> byName;
    int traced = 0;
  };

  /// Returns None for an op on a line that no step has shown yet.
  std::vector<OpId> idsOf(const Excerpt& text, const Sketch& sketch) const;
  void stamp(const Transcribed& made, const std::vector<OpId>& ids) const;
  StepChanges trace(Version& before, Version& after, const Change& change, StepIndex step);
  void retire(const Version& before, const Version& after, Change::Extent extent, StepIndex step);
  void addTo(Tally& tally, const Version& version, int sign) const;
  static void setCounts(Step& step, const Tally& tally, bool needsModule);

  TextOf textOf_;
  std::unique_ptr<mlir::MLIRContext> context_ = makeTranscriptContext();
  Lineage lineage_;
  /// The id of the module that holds a text without one.
  OpId impliedModule_ = OpId::None;
  std::shared_ptr<Version> latest_;
  Tally module_;
  bool moduleIsImplied_ = false;
  bool latestWasAlone_ = false;
  std::vector<OpId> looseOps_;

  mutable std::mutex mutex_;
  std::vector<OpId> idsByLine_;
  struct Recorded {
    StepChanges changes;
    /// The first step that has this very text.
    StepIndex first;
  };
  std::deque<Recorded> steps_;
  mutable std::deque<std::pair<StepIndex, Snapshot>> recent_;
};

} // namespace passlens
