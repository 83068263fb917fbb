#pragma once

#include <QtCore/qtestsupport_core.h>

namespace passlens::test {

/// Runs events until a condition holds. The time only bounds a failure.
bool eventually(auto condition) {
  return QTest::qWaitFor(condition, 60'000);
}

} // namespace passlens::test
