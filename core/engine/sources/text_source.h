#pragma once

#include "core/engine/sources/step_source.h"
#include "core/engine/sources/text_steps.h"

namespace passlens {

/// The base of a source whose steps are each a whole text: another tool's, or a file's.
class TextSource : public StepSource {
public:
  const StepStore& passes() const override { return steps_; }

protected:
  explicit TextSource(SourceRequest& request) : request_(request) {}

  SourceRequest& request() const { return request_; }

  /// Records `text` as the IR of `step`, whose pass ran on `scope`.
  void record(Step& step, const QByteArray& text, const TextSteps::Placer& placeOf,
              const QString& scope = {});

private:
  Excerpt textOf(StepIndex step);

  SourceRequest& request_;
  std::mutex mutex_;
  /// Their lines are numbered as if the texts followed each other.
  std::vector<Excerpt> texts_;
  int nextLine_ = 1;
  TextSteps steps_{std::bind_front(&TextSource::textOf, this)};
};

} // namespace passlens
