#pragma once

#include "core/client/process/engine_worker.h"

namespace passlens {

/// If Graphviz crashes or overruns, the scene has a coarse layout and a caveat.
Task<Result<Scene>> layOut(EngineWorker& worker, protocol::LayOut job, Limits limits);

Task<Result<Accuracy>> measureAccuracy(EngineWorker& worker, AccuracyRequest job);

Task<Result<Catalog>> fetchCatalog(LoadOptions options);

} // namespace passlens
