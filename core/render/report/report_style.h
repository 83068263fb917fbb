#pragma once

#include "core/render/report/report_page.h"

namespace passlens {

/// Returns resources/report/page.css, with the window's colours and a rule for each step.
QString styleSheetOf(const ReportContent& content);

} // namespace passlens
