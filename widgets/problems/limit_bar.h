#pragma once

#include "core/model/tosa/finding.h"

#include <QRect>

class QPainter;

namespace passlens {

/// Draws a value against its limit: a tick at the limit, and the excess beyond it with its amount.
/// A measure without a value draws nothing.
void paintLimitBar(QPainter& painter, const QRect& area, const Measure& measure);

} // namespace passlens
