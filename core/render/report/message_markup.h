#pragma once

#include "core/model/run/problem.h"
#include "core/render/report/markup.h"

namespace passlens {

/// Embeds an icon from resources/icons.
Markup iconMarkup(const QString& name);

bool hasMessages(const Step& step, const QList<Problem>& problems);

/// Shows a step's findings and diagnostics, where it died, and what it printed, within `room`.
Markup messagesMarkup(const Step& step, const QList<Problem>& problems, qsizetype room);

} // namespace passlens
