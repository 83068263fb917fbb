#pragma once

namespace mlir {
class PassManager;
} // namespace mlir

namespace passlens {

/// Records the passes that `manager` runs, if `passlens record` has started this process. Otherwise
/// it does nothing. Call it before the manager runs. A second call for one manager has no effect.
void record(mlir::PassManager& manager);

} // namespace passlens
