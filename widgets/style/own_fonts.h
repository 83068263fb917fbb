#pragma once

namespace passlens {

/// Loads the fonts that came with Passlens. Only the archive has any, since its system may have
/// none.
void loadOwnFonts();

} // namespace passlens
