#include "core/os/engine/sampler.h"

#include <csignal>
#include <random>
#include <unistd.h>
#include <unwind.h>

namespace passlens::os {
namespace {

std::atomic<Sampler*> activeSampler = nullptr;

/// Returns the address of the innermost frame within a range, or 0.
uintptr_t innermostFrameIn(uintptr_t begin, uintptr_t end) {
  struct Search {
    uintptr_t begin;
    uintptr_t end;
    uintptr_t found;
  } search{begin, end, 0};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        Search& sought = *static_cast<Search*>(data);
        int isInterrupted = 0;
        uintptr_t address = _Unwind_GetIPInfo(frame, &isInterrupted);
        // A return address is that of the instruction after the call.
        address -= isInterrupted != 0 ? 0 : 1;
        sought.found = address >= sought.begin && address < sought.end ? address : 0;
        return sought.found == 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &search);
  return search.found;
}

} // namespace

Sampler::Sampler(uintptr_t begin, uintptr_t end) : begin_(begin), end_(end) {
  // The first unwinding after new code is loaded allocates, which the handler must not do.
  innermostFrameIn(0, 0);
  activeSampler = this;
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  ticker_ = std::jthread([thread = gettid()](const std::stop_token& token) {
    // Even pauses could fall in step with a loop of the program.
    std::minstd_rand random(thread);
    while (!token.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::microseconds(50 + (random() % 200)));
      // The handler alone asks whether sampling is on. A short call is over before a signal
      // arrives.
      tgkill(getpid(), thread, SIGPROF);
    }
  });
}

Sampler::~Sampler() {
  activeSampler = nullptr;
}

std::vector<uintptr_t> Sampler::addresses() const {
  return {addresses_.begin(), addresses_.begin() + static_cast<ptrdiff_t>(count_.load())};
}

void Sampler::onSignal(int /*signal*/) {
  Sampler* sampler = activeSampler;
  if (sampler && sampler->isOn_ && sampler->count_ < sampler->addresses_.size())
    sampler->addresses_[sampler->count_++] = innermostFrameIn(sampler->begin_, sampler->end_);
}

} // namespace passlens::os
