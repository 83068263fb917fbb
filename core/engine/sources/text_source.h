#pragma once

#include "core/engine/load/transcript.h"
#include "core/engine/sources/step_source.h"

namespace passlens {

/// The base of a source whose steps are only text: a log's, another tool's, or a foreign file's.
class TextSource : public StepSource {
public:
  /// Returns the position in the user's file, if any, of the sketch's op with the given index.
  using Placer = std::function<Position(const Sketch&, size_t)>;

  const Recording& passes() const override { return recording_; }

protected:
  explicit TextSource(SourceRequest& request) : request_(request) {}

  SourceRequest& request() const { return request_; }

  /// Gives the text of the step `to` again, from that of an earlier one.
  using Reread = std::function<QByteArray(const QByteArray& text, StepIndex from, StepIndex to)>;
  /// See `Recording::keepWithin`.
  void keepWithin(qint64 bytes, const Reread& textOf);

  /// Records `text` as the IR of `step`, and fills in the step's fingerprint and op counts.
  void record(Step& step, const QByteArray& text, const Placer& placeOf);
  const QByteArray& latestText() const { return text_; }

private:
  SourceRequest& request_;
  std::unique_ptr<mlir::MLIRContext> context_ = makeTranscriptContext();
  Recording recording_;
  QByteArray text_;
  Sketch sketch_;
  std::vector<mlir::Operation*> ops_;
  Snapshot snapshot_;
};

} // namespace passlens
