#pragma once

// An engine says Hello, and is given jobs: one Run, ListPasses or Execute, or any number of LayOut
// or AccuracyRequest.
// During and after a Run it answers questions about the steps that it has finished, one at a time
// and in order.

#include "core/model/accuracy.h"
#include "core/model/catalog.h"
#include "core/model/cut.h"
#include "core/model/demands.h"
#include "core/model/execution.h"
#include "core/model/export_format.h"
#include "core/model/formats/reading.h"
#include "core/model/history.h"
#include "core/model/listing.h"
#include "core/model/op_details.h"
#include "core/model/rewrite.h"
#include "core/model/scene.h"
#include "core/model/step.h"

#include <variant>

namespace passlens::protocol {

/// Raised with any change to a message.
inline constexpr int version = 9;

/// The first message. Its form, and its place in `FromEngine`, never change.
struct Hello {
  int protocolVersion = 0;
  QString mlirVersion;
  PASSLENS_FIELDS(Hello, protocolVersion, mlirVersion)
};

struct Run {
  /// As locations are to name the file.
  QString fileName;
  /// UTF-8 text, or bytecode.
  QByteArray source;
  Pipeline pipeline;
  TargetChoice target;
  /// Where the pipeline is cut off, as `findStep` reads it.
  QString until = "last";
  /// For making earlier steps again. Unlike `until`, this leaves the later passes in the pipeline:
  /// they load dialects, and what `canonicalize` does depends on the dialects that are loaded.
  std::optional<StepIndex> stopAfter;
  LoadOptions options;
  QList<Omission> omissions;
  /// Goes inside this step's pass. After the steps before it comes a RewriteList, and questions are
  /// about that list's steps.
  std::optional<StepIndex> into;
  /// Of that pass, if it is known to die there: the number of tries of patterns and folds.
  std::optional<qint64> lastTry;
  /// In place of `source`, a file to map.
  QString sourcePath;
  /// Past this, snapshots are dropped, and made again when they are asked for.
  qint64 snapshotBytes = INT64_MAX;
  PASSLENS_FIELDS(Run, fileName, source, pipeline, target, until, stopAfter, options, omissions,
                  into, lastTry, sourcePath, snapshotBytes)
};

struct ListPasses {
  LoadOptions options;
  PASSLENS_FIELDS(ListPasses, options)
};

/// The reply is a Scene.
struct LayOut {
  Graph graph;
  GraphChoices choices;
  /// Rows and straight edges, without Graphviz.
  bool isCoarse = false;
  PASSLENS_FIELDS(LayOut, graph, choices, isCoarse)
};

/// Comes before Execute, and does what can be done before the program is known.
struct PrepareToExecute {
  bool operator==(const PrepareToExecute&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

/// The reply is an Execution.
struct Execute {
  Program program;
  InputChoice inputs;
  Probes probes;
  bool isSandboxed = true;
  PASSLENS_FIELDS(Execute, program, inputs, probes, isSandboxed)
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

/// A file for `mlir-opt --run-reproducer` that runs `pass` on the IR of `step`.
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
  /// Empty for the default.
  QString entry;
  PASSLENS_FIELDS(AskProgram, step, entry)
};

/// The functions that can be executed, the default first.
struct AskEntries {
  using Answer = QStringList;
  static constexpr const char* activity = "listing the functions of";
  StepIndex step;
  PASSLENS_FIELDS(AskEntries, step)
};

/// The patterns that `pass`, the next after `step`, tries in vain on an op.
struct AskWhyNot {
  using Answer = QList<Rewrite>;
  static constexpr const char* activity = "trying the next pass on";
  StepIndex step;
  PassSpec pass;
  OpId op = OpId::None;
  PASSLENS_FIELDS(AskWhyNot, step, pass, op)
};

/// Inside a pass: the rewrites, and between them the tries that did not apply.
struct AskTries {
  using Answer = QList<Rewrite>;
  static constexpr const char* activity = "listing the tries up to";
  StepIndex step;
  PASSLENS_FIELDS(AskTries, step)
};

struct AskCut {
  using Answer = Cut;
  static constexpr const char* activity = "reducing";
  StepIndex step;
  QList<OpId> removed;
  QString entry;
  PASSLENS_FIELDS(AskCut, step, removed, entry)
};

struct AskDemands {
  using Answer = Demands;
  static constexpr const char* activity = "measuring the headroom of";
  StepIndex step;
  TargetChoice target;
  PASSLENS_FIELDS(AskDemands, step, target)
};

/// What each stage does to the ops of a history, whose horizon is `step`.
struct AskFigures {
  using Answer = QList<Figure>;
  static constexpr const char* activity = "drawing the pictures up to";
  StepIndex step;
  History history;
  /// An op that lives through several steps is drawn in the nearest to this one.
  StepIndex shown;
  Plan plan;
  TargetChoice target;
  PASSLENS_FIELDS(AskFigures, step, history, shown, plan, target)
};

/// The answer to the question in hand is not wanted any more, and may be an Error. Nothing else is
/// sent while an answer is owed.
struct Withdraw {
  bool operator==(const Withdraw&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

using Question =
    std::variant<AskListing, AskReport, AskExport, AskReproducer, AskGraph, AskHistory, AskDetails,
                 AskProgram, AskEntries, AskWhyNot, AskTries, AskCut, AskDemands, AskFigures>;
using ToEngine = std::variant<Run, ListPasses, Question, LayOut, PrepareToExecute, Execute,
                              AccuracyRequest, Withdraw>;

/// The steps that the run will make. It is sent before loading, and again once the module is known.
/// Another tool's plan grows as its passes start.
struct Planned {
  Plan plan;
  PASSLENS_FIELDS(Planned, plan)
};

/// A pass is over. The time until its Step is Passlens's own.
struct PassEnded {
  bool operator==(const PassEnded&) const = default;
  static std::tuple<> fieldsOf(auto& /*self*/) { return {}; }
};

/// The last message of a run, with the reason if the pipeline or `until` made no sense.
struct RunEnded {
  std::optional<Error> refusal;
  PASSLENS_FIELDS(RunEnded, refusal)
};

/// Comes now and then before an Answer that is long in the making.
struct Progress {
  /// From 0 to 1.
  double share = 0;
  PASSLENS_FIELDS(Progress, share)
};

using Answer = std::variant<Error, Listing, Report, QByteArray, Graph, History, OpDetails, Program,
                            QStringList, QList<Rewrite>, Cut, Demands, QList<Figure>, Accuracy>;
using FromEngine = std::variant<Hello, Planned, Step, RunEnded, Answer, Catalog, Scene, Execution,
                                Reading, RewriteList, Progress, PassEnded>;

} // namespace passlens::protocol
