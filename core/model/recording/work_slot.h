#pragma once

// A compiler that is killed cannot say what it was doing. So each running pass keeps that in a slot
// of a mapped file, which `passlens record` reads at the end. This file is C++17.

#include "core/model/recording/records.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace passlens::plrec {

template <size_t Capacity>
struct FixedText {
  void operator()(Text text) { size = text.copy(bytes.data(), Capacity); }
  Text operator()() const { return {bytes.data(), std::min(size, Capacity)}; }

  size_t size;
  std::array<char, Capacity> bytes;
};

/// A slot is free while `isTaken` is 0.
struct WorkSlot {
  std::atomic<int> isTaken;
  int signal;
  int64_t compilation;
  RewriteKind kind;
  OpId op = OpId::None;
  bool isUnderWay;
  FixedText<128> opName;
  FixedText<512> pattern;
  FixedText<128> name;
  FixedText<256> scope;
  FixedText<2048> order;
  FixedText<896> lastError;
};

using WorkSlots = std::array<WorkSlot, 1024>;

} // namespace passlens::plrec
