#include "core/recorder/file/record.h"

#include "core/recorder/file/pass_watcher.h"
#include "core/recorder/file/recording_output.h"

#include <mlir/Pass/PassManager.h>

#include <dlfcn.h>

namespace passlens {

void record(mlir::PassManager& manager) {
#ifndef PASSLENS_PRELOADED
  // With a shared libMLIR, the library that `passlens record` has preloaded sees every manager.
  if (RecordingOutput::get() && dlsym(RTLD_DEFAULT, "recordsEveryPassManager"))
    return;
#endif
  if (RecordingOutput::get())
    watchPassesOf(manager);
}

} // namespace passlens
