#pragma once

#include "core/model/step.h"
#include "widgets/style/theme.h"

#include <QIcon>

namespace passlens {

/// One of resources/icons, drawn at any size in a colour of whichever theme is current.
QIcon icon(const QString& name, QColor Theme::* colour = &Theme::text);

QColor Theme::* colourOf(Severity severity);
/// Each has a shape of its own, so that colour is never the only signal.
QIcon iconOf(Severity severity);
QIcon iconOf(StepStatus status);

} // namespace passlens
