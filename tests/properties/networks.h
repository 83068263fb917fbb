#pragma once

#include <QByteArray>

namespace passlens::test {

/// A small TOSA network of floats with work for every stage, an op on each line. Draws from
/// RapidCheck, so it is for use inside a property.
QByteArray drawNetwork();

} // namespace passlens::test
