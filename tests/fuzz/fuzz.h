#pragma once

#include <QByteArray>

namespace passlens::fuzz {

/// Each fuzzer defines it. It aborts if something that must hold does not.
void tryInput(const QByteArray& bytes);

inline void require(bool holds) {
  if (!holds)
    std::abort();
}

} // namespace passlens::fuzz
