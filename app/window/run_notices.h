#pragma once

#include "app/window/export_actions.h"
#include "app/window/reduce_actions.h"
#include "app/window/views.h"

namespace passlens {

/// Posts a notice whenever something stops a run, and offers what can be done about it.
void postRunNotices(Workbench& workbench, NoticeBar& notices, Views& views, ExportActions& exports,
                    ReduceActions& reductions);

} // namespace passlens
