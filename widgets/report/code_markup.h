#pragma once

#include "core/model/problem.h"
#include "core/model/text/page.h"
#include "widgets/report/markup.h"

namespace passlens {

// Each stops once it has filled `room`, and says what it left out.

/// With each problem under its op. If not all lines fit, those around problems come first.
Markup listingMarkup(const Page& page, const QList<Problem>& problems, qsizetype room);

/// The lines around the problems of a file that has no IR.
Markup sourceMarkup(std::string_view source, const QList<Problem>& problems, qsizetype room);

/// In one column, with a few lines around each change.
Markup diffMarkup(const Page& before, const Page& after, qsizetype room);

/// The op and the message, cut to the length of a line.
QString headlineOf(const Problem& problem);

} // namespace passlens
