#pragma once

#include "core/model/run/run_config.h"

namespace passlens {

/// Makes MLIR read these texts in place of their files. Call it before any pass runs.
void useEditedFiles(const QList<EditedFile>& files);

} // namespace passlens
