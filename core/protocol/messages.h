#pragma once

// An engine says Hello, and is given jobs: one Run, ListPasses or job of the back end, Executes up
// to the first that is compiled, or any number of LayOut or AccuracyRequest. During and after a Run
// it answers questions about the steps that it has finished, one at a time and in order.

#include "core/model/codegen/profile.h"
#include "core/model/execution/execution.h"
#include "core/model/ir/history.h"
#include "core/model/ir/listing.h"
#include "core/model/ir/op_details.h"
#include "core/model/ir/reduction_candidate.h"
#include "core/model/ir/scene.h"
#include "core/model/math/accuracy.h"
#include "core/model/pipeline/catalog.h"
#include "core/model/run/export_format.h"
#include "core/model/run/run_config.h"
#include "core/model/run/step.h"
#include "core/model/tosa/level_usage.h"

#include <variant>

namespace passlens::protocol {

/// Raise this with any change to a message.
inline constexpr int version = 14;

/// The first message. Its form, and its place in `FromEngine`, never change.
struct Hello {
  int protocolVersion = 0;
  QString mlirVersion;
  PASSLENS_FIELDS(Hello, protocolVersion, mlirVersion)
};

struct Run {
  RunConfig config;
  /// Names the last step of the pipeline, in a form that `findStep` reads.
  QString until = "last";
  /// Stops early, to recompute earlier steps. Unlike `until`, this keeps the later passes in the
  /// pipeline: they load dialects, and what `canonicalize` does depends on the loaded dialects.
  std::optional<StepIndex> stopAfter;
  /// Enters this step's pass. The engine sends the earlier steps and then a RewriteList, and
  /// questions then refer to that list's steps.
  std::optional<StepIndex> into;
  /// If the entered pass is known to die, the replay stops before this try of a pattern or fold.
  std::optional<qint64> lastTry;
  /// If set, the engine maps this file in place of the config's `source`.
  QString sourcePath;
  /// Snapshots beyond this size are dropped, and recomputed when they are asked for.
  qint64 snapshotBytes = INT64_MAX;
  PASSLENS_FIELDS(Run, config, until, stopAfter, into, lastTry, sourcePath, snapshotBytes)
};

/// The answer is a Catalog.
struct ListPasses {
  LoadOptions options;
  PASSLENS_FIELDS(ListPasses, options)
};

/// The answer is a Scene.
struct LayOut {
  Graph graph;
  GraphChoices choices;
  /// A coarse layout puts the nodes in rows, without Graphviz.
  bool isCoarse = false;
  PASSLENS_FIELDS(LayOut, graph, choices, isCoarse)
};

/// This may precede Execute, so that the engine does the setup that needs no program.
struct PrepareToExecute {
  bool operator==(const PrepareToExecute&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

/// The answer is an Execution. The engine sends a Progress when compiled code starts to run.
struct Execute {
  Program program;
  InputChoice inputs;
  Probes probes;
  Runner runner = Runner::Any;
  bool isSandboxed = true;
  PASSLENS_FIELDS(Execute, program, inputs, probes, runner, isSandboxed)
};

// The jobs of the back end take the answer to an AskBytecode, or programs.

/// The answer is a list of UnloweredOp.
struct FindUnlowered {
  QByteArray bytecode;
  /// Trying passes on the step may crash.
  bool triesPasses = true;
  bool isSandboxed = true;
  PASSLENS_FIELDS(FindUnlowered, bytecode, triesPasses, isSandboxed)
};

/// The answer is MachineCode.
struct Compile {
  QByteArray bytecode;
  CodegenOptions options;
  /// Asks for one stage as a file. Without this, all are listed for reading, without their data.
  std::optional<BackendStage> exported;
  bool isSandboxed = true;
  PASSLENS_FIELDS(Compile, bytecode, options, exported, isSandboxed)
};

/// The answer has a Timing for each program. The programs take turns.
struct Benchmark {
  QList<TimedProgram> programs;
  InputChoice inputs;
  /// Whether to sample the last program, once all are timed.
  bool profiles = false;
  /// The engine makes fewer runs to stay within this time.
  double seconds = 60;
  bool isSandboxed = true;
  PASSLENS_FIELDS(Benchmark, programs, inputs, profiles, seconds, isSandboxed)
};

// A question's `activity` goes before "step 3" in a message about its failure.

struct AskListing {
  using Answer = Listing;
  static constexpr const char* activity = "printing";
  StepIndex step;
  PASSLENS_FIELDS(AskListing, step)
};

struct AskReport {
  using Answer = Report;
  static constexpr const char* activity = "checking";
  StepIndex step;
  TargetChoice target;
  PASSLENS_FIELDS(AskReport, step, target)
};

struct AskExport {
  using Answer = QByteArray;
  static constexpr const char* activity = "exporting";
  StepIndex step;
  ExportFormat format = ExportFormat::Mlir;
  bool withLocations = false;
  PASSLENS_FIELDS(AskExport, step, format, withLocations)
};

/// Asks for a file for `mlir-opt --run-reproducer` that runs `pass` on the IR of `step`.
struct AskReproducer {
  using Answer = QByteArray;
  static constexpr const char* activity = "writing a reproducer from";
  StepIndex step;
  PassSpec pass;
  PASSLENS_FIELDS(AskReproducer, step, pass)
};

struct AskGraph {
  using Answer = Graph;
  static constexpr const char* activity = "making the graph of";
  StepIndex step;
  PASSLENS_FIELDS(AskGraph, step)
};

/// Follows a pick as far as `step`.
struct AskHistory {
  using Answer = History;
  static constexpr const char* activity = "following an op up to";
  StepIndex step;
  Pick pick;
  PASSLENS_FIELDS(AskHistory, step, pick)
};

struct AskDetails {
  using Answer = OpDetails;
  static constexpr const char* activity = "inspecting an op of";
  StepIndex step;
  OpId op = OpId::None;
  PASSLENS_FIELDS(AskDetails, step, op)
};

struct AskProgram {
  using Answer = Program;
  static constexpr const char* activity = "making a program of";
  StepIndex step;
  /// An empty name selects the default entry function.
  QString entry;
  PASSLENS_FIELDS(AskProgram, step, entry)
};

/// Asks for a whole step in the form of a Program's bytecode.
struct AskBytecode {
  using Answer = QByteArray;
  static constexpr const char* activity = "packing";
  StepIndex step;
  PASSLENS_FIELDS(AskBytecode, step)
};

/// Asks for the op of the user's file at each place.
struct AskInputOps {
  using Answer = QList<InputOp>;
  static constexpr const char* activity = "naming the ops of";
  StepIndex step;
  QList<Position> places;
  PASSLENS_FIELDS(AskInputOps, step, places)
};

struct AskBuffers {
  using Answer = QList<BufferOp>;
  static constexpr const char* activity = "listing the buffers of";
  StepIndex step;
  PASSLENS_FIELDS(AskBuffers, step)
};

/// Asks for the functions that can be executed, the default first.
struct AskEntries {
  using Answer = QStringList;
  static constexpr const char* activity = "listing the functions of";
  StepIndex step;
  /// The default entry is listed in any case.
  EntryKind kind = EntryKind::Any;
  PASSLENS_FIELDS(AskEntries, step, kind)
};

/// Asks for the patterns that `pass`, the next after `step`, tries on an op without success.
struct AskWhyNot {
  using Answer = QList<Rewrite>;
  static constexpr const char* activity = "trying the next pass on";
  StepIndex step;
  PassSpec pass;
  OpId op = OpId::None;
  PASSLENS_FIELDS(AskWhyNot, step, pass, op)
};

/// Asks for the rewrites of an entered pass, interleaved with the tries that did not apply.
struct AskTries {
  using Answer = QList<Rewrite>;
  static constexpr const char* activity = "listing the tries up to";
  StepIndex step;
  PASSLENS_FIELDS(AskTries, step)
};

struct AskReductionCandidate {
  using Answer = ReductionCandidate;
  static constexpr const char* activity = "reducing";
  StepIndex step;
  QList<OpId> removed;
  QString entry;
  /// These are applied in order, after the ops are removed.
  QList<Shrink> shrinks;
  PASSLENS_FIELDS(AskReductionCandidate, step, removed, entry, shrinks)
};

struct AskLevelUsage {
  using Answer = LevelUsage;
  static constexpr const char* activity = "measuring the headroom of";
  StepIndex step;
  TargetChoice target;
  PASSLENS_FIELDS(AskLevelUsage, step, target)
};

/// Asks what each stage does to the ops of a history, whose horizon is `step`.
struct AskFigures {
  using Answer = QList<Figure>;
  static constexpr const char* activity = "drawing the pictures up to";
  StepIndex step;
  History history;
  /// An op that lives through several steps is drawn in the step nearest to this one.
  StepIndex shown;
  Plan plan;
  TargetChoice target;
  PASSLENS_FIELDS(AskFigures, step, history, shown, plan, target)
};

/// Asks what a step did to one function, which is named as `picksScope` reads it.
struct AskEffect {
  using Answer = StepEffect;
  static constexpr const char* activity = "counting the ops of";
  StepIndex step;
  StepIndex base;
  QString function;
  PASSLENS_FIELDS(AskEffect, step, base, function)
};

/// Asks for the op at which a text is in a step. The pick has no op if the step did not bring it.
struct AskText {
  using Answer = Pick;
  static constexpr const char* activity = "searching";
  StepIndex step;
  QByteArray text;
  PASSLENS_FIELDS(AskText, step, text)
};

/// Cancels the current question, whose answer may then be an Error. The client sends no other
/// message while it waits for an answer.
struct Withdraw {
  bool operator==(const Withdraw&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

using Question =
    std::variant<AskListing, AskReport, AskExport, AskReproducer, AskGraph, AskHistory, AskDetails,
                 AskProgram, AskEntries, AskWhyNot, AskTries, AskReductionCandidate, AskLevelUsage,
                 AskFigures, AskEffect, AskText, AskBytecode, AskInputOps, AskBuffers>;
using ToEngine = std::variant<Run, ListPasses, Question, LayOut, PrepareToExecute, Execute,
                              AccuracyRequest, Withdraw, FindUnlowered, Compile, Benchmark>;

/// Lists the steps that the run will make. It is sent before loading, and again once the module is
/// known. An external tool's plan grows as its passes start.
struct Planned {
  Plan plan;
  PASSLENS_FIELDS(Planned, plan)
};

/// Says that a pass has ended. The time until its Step arrives is Passlens's own overhead.
struct PassEnded {
  bool operator==(const PassEnded&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

/// The last message of a run. It has a refusal if the pipeline or `until` was invalid.
struct RunEnded {
  std::optional<Error> refusal;
  PASSLENS_FIELDS(RunEnded, refusal)
};

/// Reports the progress of a query or job that takes long to answer.
struct Progress {
  /// The share runs from 0 to 1.
  double share = 0;
  PASSLENS_FIELDS(Progress, share)
};

using Answer =
    std::variant<Error, Listing, Report, QByteArray, Graph, History, OpDetails, Program,
                 QStringList, QList<Rewrite>, ReductionCandidate, LevelUsage, QList<Figure>,
                 Accuracy, Catalog, Scene, Execution, StepEffect, Pick, QList<UnloweredOp>,
                 MachineCode, QList<Timing>, QList<InputOp>, QList<BufferOp>>;
/// `T` is the type that the question or job is answered with.
template <class T>
Result<T> resultOf(Answer answer) {
  if (const auto* error = std::get_if<Error>(&answer))
    return *error;
  return std::get<T>(std::move(answer));
}

using FromEngine = std::variant<Hello, Planned, Step, RunEnded, Answer, InputInfo, RewriteList,
                                Progress, PassEnded>;

} // namespace passlens::protocol
