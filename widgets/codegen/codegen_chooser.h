#pragma once

#include "core/client/run/run_settings.h"

#include <QBoxLayout>

namespace passlens {

/// Adds the controls for LLVM's optimization level and its processor to a strip.
void addCodegenChooser(QBoxLayout* strip, RunSettings& settings);

} // namespace passlens
