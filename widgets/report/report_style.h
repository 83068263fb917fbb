#pragma once

#include "widgets/report/report_page.h"

namespace passlens {

/// resources/report/page.css, with the window's colours and a rule for each step.
QString styleSheetOf(const ReportContent& content);

} // namespace passlens
