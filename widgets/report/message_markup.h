#pragma once

#include "core/model/problem.h"
#include "widgets/report/markup.h"

namespace passlens {

/// One of resources/icons.
Markup iconMarkup(const QString& name);

bool hasMessages(const Step& step, const QList<Problem>& problems);

/// A step's findings and diagnostics, where it died, and what it printed, as far as `room` goes.
Markup messagesMarkup(const Step& step, const QList<Problem>& problems, qsizetype room);

} // namespace passlens
