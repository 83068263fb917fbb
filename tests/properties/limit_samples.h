#pragma once

#include <QStringList>

#include <set>

namespace passlens::test {

/// A function with TOSA ops whose quantities are below, at or above the limits of level 8K.
struct LimitSample {
  QString function;
  /// The values that are over a limit, sizes in bytes aside.
  std::set<qint64> excesses;
};

/// Draws from RapidCheck, so it is for use inside a property.
LimitSample drawLimitSample(const QString& name);

} // namespace passlens::test
