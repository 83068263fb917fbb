#pragma once

#include "core/client/workbench.h"
#include "widgets/pipeline/pipeline_chooser.h"
#include "widgets/pipeline/pipeline_editor.h"

namespace passlens {

/// Brings back the pipeline that the user built and the baseline that they kept, and stores each
/// later change at once.
void rememberOwnPipeline(Workbench& workbench, PipelineEditor& editor, PipelineChooser& chooser);

} // namespace passlens
