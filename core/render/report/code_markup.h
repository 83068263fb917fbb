#pragma once

#include "core/model/run/problem.h"
#include "core/model/text/page.h"
#include "core/render/report/markup.h"

namespace passlens {

// Each function stops once it has filled `room`, and says what it left out.

/// Shows a listing with each problem under its op. Lines near problems get the room first.
Markup listingMarkup(const Page& page, const QList<Problem>& problems, qsizetype room);

/// Shows the lines around the problems of a file that has no IR.
Markup sourceMarkup(std::string_view source, const QList<Problem>& problems, qsizetype room);

/// Shows a unified diff, with a few lines of context around each change.
Markup diffMarkup(const Page& before, const Page& after, qsizetype room);

/// Returns a problem's op and message, cut to the length of a line.
QString headlineOf(const Problem& problem);

} // namespace passlens
