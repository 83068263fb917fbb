#pragma once

#include "core/model/run/step.h"
#include "widgets/style/theme.h"

#include <QIcon>

namespace passlens {

/// Returns an icon of resources/icons, drawn at any size in a colour of the current theme.
QIcon icon(const QString& name, QColor Theme::* colour = &Theme::text);

QColor Theme::* colourOf(Severity severity);
/// Each icon has a shape of its own, so that colour is never the only signal.
QIcon iconOf(Severity severity);
QIcon iconOf(StepStatus status);

} // namespace passlens
