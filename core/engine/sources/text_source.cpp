#include "core/engine/sources/text_source.h"

namespace passlens {

void TextSource::record(Step& step, const QByteArray& text, const TextSteps::Placer& placeOf,
                        const QString& scope) {
  const Excerpt before = texts_.empty() ? Excerpt() : texts_.back();
  const bool isRepeat = !texts_.empty() && before.text == text;
  const Excerpt after = isRepeat ? before : Excerpt{text, {{.logLine = nextLine_}}};
  nextLine_ += isRepeat ? 0 : static_cast<int>(text.count('\n')) + 1;
  std::unique_lock lock(mutex_);
  texts_.push_back(after);
  lock.unlock();
  steps_.record(step, {.before = before, .after = after, .scope = scope, .placeOf = placeOf});
}

Excerpt TextSource::textOf(StepIndex step) {
  const std::scoped_lock lock(mutex_);
  return texts_[step.value];
}

} // namespace passlens
