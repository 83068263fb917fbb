#pragma once

#include "core/client/workbench.h"
#include "widgets/frame/notice_bar.h"

namespace passlens {

class Views;

/// Says what a rebuilt tool or plugin does differently, and offers to compare the two builds.
void postRebuildNotices(Workbench& workbench, NoticeBar& notices, Views& views);

} // namespace passlens
