#pragma once

// Each job has an engine of its own, under the limits and in the sandbox of its session.

#include "core/client/run/session.h"

namespace passlens {

/// Without `triesPasses`, each op has all the passes for its dialect.
Task<Result<QList<UnloweredOp>>> listUnlowered(std::shared_ptr<Session> session, StepIndex step,
                                               bool triesPasses = true);

/// Compiles a step for reading, or one stage of it for a file. Any lowering is finished first.
Task<Result<MachineCode>> compileStep(std::shared_ptr<Session> session, StepIndex step,
                                      CodegenOptions options,
                                      std::optional<BackendStage> exported = {});

/// Times the programs in turn. The benchmark's limits are filled in from the session.
Task<QList<Timing>> timePrograms(std::shared_ptr<Session> session, protocol::Benchmark job);

/// Times and samples a step's program, in turn with `previous` if there is one.
Task<Profile> profileStep(std::shared_ptr<Session> session, StepIndex step, TimedProgram program,
                          InputChoice inputs, std::optional<TimedProgram> previous = {});

Task<Result<BufferList>> listBuffers(std::shared_ptr<Session> session, StepIndex upTo);

} // namespace passlens
