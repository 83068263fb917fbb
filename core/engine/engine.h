#pragma once

#include "core/engine/queries/answers.h"

namespace passlens {

/// Performs one run: it opens the source of the steps, and answers queries about them. It knows
/// nothing of sockets or processes.
class Engine {
public:
  Engine(protocol::Run request, Send send) : request_(std::move(request), std::move(send)) {}

  /// Sends the input info, the plan, each step, and finally `RunEnded`.
  void run();
  /// Answers a query about a step that has been sent. One other thread may call it during `run`.
  protocol::Answer answer(const protocol::Question& question, const Requester& requester = {});

private:
  SourceRequest request_;
  std::unique_ptr<StepSource> source_;
  ConstantTexts constants_;
};

} // namespace passlens
