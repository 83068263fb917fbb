#include "core/engine/engine.h"

namespace passlens {

void Engine::run() {
  OpenedSource opened = openSource(request_);
  if (opened)
    source_ = std::move(*opened);
  const Result<> ran = opened ? source_->run() : opened.error();
  request_.send(protocol::RunEnded{ran ? std::nullopt : std::optional(ran.error())});
}

protocol::Answer Engine::answer(const protocol::Question& question, const Requester& requester) {
  if (!source_)
    return Error{"there is no run to ask about", Fault::Engine};
  request_.reportProgress = requester.reportProgress;
  return answerTo(question, requester, *source_, request_.config, constants_);
}

} // namespace passlens
