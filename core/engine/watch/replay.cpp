#include "core/engine/watch/replay.h"

#include "core/engine/record/cloning.h"
#include "core/engine/stages/planner.h"

namespace passlens {

Replay::Replay(mlir::ModuleOp before, const Lineage& lineage, PassSpec pass,
               RewriteLog::Settings settings, std::optional<qint64> lastTry)
    : module_(exactCloneOf(before)), tracker_(lineage, *module_),
      log_(tracker_, pausing(std::move(settings), lastTry)),
      thread_([this, pass = std::move(pass), lastTry] {
        mayWork_.acquire();
        bool hasRun = false;
        if (lastTry != 0)
          log_.watch([&] { hasRun = runOnThisThread(pass, *module_); });
        hasSucceeded_ = hasRun;
        hasPaused_.release();
      }) {}

Replay::~Replay() {
  runTo();
}

RewriteLog::Settings Replay::pausing(RewriteLog::Settings settings, std::optional<qint64> lastTry) {
  settings.afterEvent = [this](size_t event) {
    if (event == wantedEvent_)
      pause();
  };
  if (lastTry)
    settings.beforeTry = [this, lastTry] {
      while (ThreadWork::here().tries + 1 >= *lastTry)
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
