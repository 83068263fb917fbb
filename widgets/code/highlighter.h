#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/text/line_parts.h"
#include "widgets/code/code_edit.h"

namespace passlens {

class CodeEdit;

/// Sets the font, and the current theme's colours.
void defineStyles(CodeEdit& edit);

/// Colours the lines that are not yet coloured, up to an offset, and finds their folds.
void highlightUpTo(CodeEdit& edit, int end);

/// Does the same for LLVM IR and assembly, which have no folds.
void highlightMachineCodeUpTo(CodeEdit& edit, int end);

/// Colours one line, whatever those before it are like.
void highlightLine(CodeEdit& edit, int line);

/// Hidden text takes no room, but is still there to be found and copied.
void setPartVisible(CodeEdit& edit, LinePart part, bool isVisible);

/// Returns the style of a message that is shown between the lines.
int messageStyleOf(Severity severity);
/// The blank rows that keep the sides of a diff level use this style, which is otherwise idle.
inline constexpr int paddingStyle = CodeEdit::STYLE_FOLDDISPLAYTEXT;

} // namespace passlens
