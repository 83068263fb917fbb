#pragma once

#include "core/engine/load/transcript.h"
#include "core/engine/record/recording.h"
#include "core/model/step.h"

namespace passlens {

/// Records steps of which there is only text: a log's, another tool's, or a foreign file's.
class TextRecorder {
public:
  /// Gives the place in the user's file, if it has one, of the op with an index in a sketch.
  using Placer = std::function<Position(const Sketch&, size_t)>;

  TextRecorder(mlir::MLIRContext& transcriptContext, Recording& recording)
      : context_(transcriptContext), recording_(recording) {}

  /// Gives the text of the step `to` again, from that of an earlier one.
  using Reread = std::function<QByteArray(const QByteArray& text, StepIndex from, StepIndex to)>;
  /// See `Recording::keepWithin`.
  void keepWithin(qint64 bytes, const Reread& textOf);

  /// Fills in what the step's IR tells.
  void record(Step& step, const QByteArray& text, const Placer& placeOf);
  const QByteArray& latestText() const { return text_; }

private:
  mlir::MLIRContext& context_;
  Recording& recording_;
  QByteArray text_;
  Sketch sketch_;
  std::vector<mlir::Operation*> ops_;
  Snapshot snapshot_;
};

} // namespace passlens
