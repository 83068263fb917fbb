#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace passlens::os {

/// Finds out, a few thousand times a second, where the thread that made it is in a range of code.
/// It signals that thread from another, which needs no privilege and is allowed in the sandbox.
/// There can be only one at a time.
class Sampler {
public:
  Sampler(uintptr_t begin, uintptr_t end);
  ~Sampler();
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;

  /// Samples are taken only while this is on.
  void setOn(bool isOn) { isOn_ = isOn; }
  size_t count() const { return count_; }
  /// A sample in a library gives the address of the call. One that cannot be placed gives 0.
  std::vector<uintptr_t> addresses() const;

private:
  static void onSignal(int signal);

  const uintptr_t begin_;
  const uintptr_t end_;
  /// The handler must not allocate, so the room is there from the start.
  std::vector<uintptr_t> addresses_ = std::vector<uintptr_t>(1 << 19);
  std::atomic<size_t> count_ = 0;
  std::atomic<bool> isOn_ = false;
  std::jthread ticker_;
};

} // namespace passlens::os
