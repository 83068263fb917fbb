#include "core/recorder/snapshots/replay.h"

#include "core/recorder/snapshots/cloning.h"

namespace passlens {

Replay::Replay(mlir::ModuleOp before, const Lineage& lineage, RunPass runPass,
               RewriteLog::Settings settings, std::optional<int64_t> lastTry)
    : module_(cloneOf(before, UseOrder::Kept)), tracker_(lineage.sourceFinder(), *module_),
      log_(tracker_, pausing(std::move(settings), lastTry)),
      thread_([this, runPass = std::move(runPass), lastTry] {
        mayWork_.acquire();
        bool hasRun = false;
        if (lastTry != 0)
          log_.watch([&] { hasRun = runPass(*module_); });
        hasSucceeded_ = hasRun;
        hasPaused_.release();
      }) {}

Replay::~Replay() {
  runTo();
}

RewriteLog::Settings Replay::pausing(RewriteLog::Settings settings,
                                     std::optional<int64_t> lastTry) {
  settings.afterEvent = [this](size_t event) {
    if (event == wantedEvent_)
      pause();
  };
  if (lastTry)
    settings.beforeTry = [this, lastTry] {
      while (ThreadActivity::here().tries + 1 >= *lastTry)
        pause();
    };
  return settings;
}

void Replay::pause() {
  hasPaused_.release();
  mayWork_.acquire();
}

void Replay::runTo(size_t event) {
  if (isOver())
    return;
  wantedEvent_ = event;
  mayWork_.release();
  hasPaused_.acquire();
}

} // namespace passlens
