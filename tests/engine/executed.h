#pragma once

#include "core/engine/execute/execute.h"
#include "tests/engine/finished_engine.h"
#include "tests/support/tensors.h"

namespace passlens::test {

inline Execution executionOf(FinishedEngine& run, const QString& step, const InputChoice& inputs,
                             const Probes& probes = {}, Runner runner = Runner::Any) {
  return execute(*makeExecutionContext(), run.ask(protocol::AskProgram{run.at(step)}), inputs,
                 probes, runner, [] {});
}

/// The outputs as `tensorFrom` reads them, with " | " between them, or else the failure.
inline QString outputsOf(FinishedEngine& run, const QString& step, const QStringList& inputs,
                         Runner runner = Runner::Any) {
  if (run.steps[0].stopsRun())
    return run.steps[0].diagnostics[0].message;
  InputChoice choice;
  for (const QString& input : inputs)
    choice.given += {"input.npy", tensorFrom(input)};
  const Execution execution = executionOf(run, step, choice, {}, runner);
  QStringList outputs;
  for (const CapturedValue& output : execution.observables())
    outputs += wholeTextOf(output.tensor);
  return execution.failure ? execution.failure->message : outputs.join(" | ");
}

inline QString outputsOf(const QByteArray& source, const QStringList& inputs) {
  FinishedEngine run(source, "");
  return outputsOf(run, "0", inputs);
}

} // namespace passlens::test
