#include "core/engine/queries/answers.h"

#include "core/engine/execute/program.h"
#include "core/engine/load/parsed_form.h"
#include "core/engine/load/transcript.h"
#include "core/engine/queries/buffers.h"
#include "core/engine/queries/details.h"
#include "core/engine/queries/explain.h"
#include "core/engine/queries/exports.h"
#include "core/engine/queries/function_effect.h"
#include "core/engine/queries/graph.h"
#include "core/engine/queries/history.h"
#include "core/engine/queries/listing.h"
#include "core/engine/queries/reduction_candidates.h"
#include "core/engine/sources/why_not.h"
#include "core/engine/tosa/tosa.h"

namespace passlens {
namespace {

struct Answers {
  const Requester& requester;
  const StepSource& source;
  const StepStore& steps;
  const Snapshot& snapshot;
  const RunConfig& config;
  ConstantTexts& constants;

  Result<Listing> to(const protocol::AskListing& /*question*/) const {
    return snapshot.transcript ? textListingOf(snapshot, steps.lineage())
                               : listingOf(snapshot, steps.lineage(), constants);
  }

  Result<Report> to(const protocol::AskReport& question) const {
    if (auto names = checkNames(question.target); !names)
      return names.error();
    const auto parsed = parsedFormOf(snapshot, config.loading);
    if (!parsed)
      return parsed.error();
    Report report = validate(parsed->module(), parsed->isValid, question.target, steps.lineage());
    if (question.step.value == 0)
      addObstacles(report, source.obstacles());
    return report;
  }

  Result<QByteArray> to(const protocol::AskExport& question) const {
    if (snapshot.transcript && question.format == ExportFormat::Mlir)
      return snapshot.transcript->text;
    const auto parsed = parsedFormOf(snapshot, config.loading);
    return parsed ? exportOf(*parsed, question.format, question.withLocations) : parsed.error();
  }

  Result<QByteArray> to(const protocol::AskReproducer& question) const {
    return reproducerOf(snapshot, question.pass);
  }

  Result<Graph> to(const protocol::AskGraph& question) const {
    auto graph = graphOf(question.step, steps, requester.hasWithdrawn);
    if (!graph)
      return Error{"the question was withdrawn"};
    return std::move(*graph);
  }

  Result<History> to(const protocol::AskHistory& question) const {
    return historyOf(question.pick, question.step, steps);
  }

  Result<Program> to(const protocol::AskProgram& question) const {
    return programOf(snapshot, source.latestPassAt(question.step), question.entry, source.passes(),
                     [&](const Snapshot& step) { return parsedFormOf(step, config.loading); });
  }

  Result<Snapshot> validForm() const {
    auto parsed = parsedFormOf(snapshot, config.loading);
    if (parsed && !parsed->isValid)
      return Error{"the IR of a failed step cannot be compiled", Fault::Ir};
    return parsed;
  }

  Result<QByteArray> to(const protocol::AskBytecode& /*question*/) const {
    const auto parsed = validForm();
    if (!parsed)
      return parsed.error();
    const mlir::OwningOpRef<mlir::ModuleOp> clone = parsed->module().clone();
    return bytecodeWithSubjects(*clone, steps.lineage());
  }

  Result<QList<InputOp>> to(const protocol::AskInputOps& question) const {
    const InputOps all(source.passes());
    QList<InputOp> ops;
    for (const Position place : question.places)
      ops += all.at(place);
    return ops;
  }

  Result<QList<BufferOp>> to(const protocol::AskBuffers& /*question*/) const {
    const auto parsed = validForm();
    if (!parsed)
      return parsed.error();
    return buffersOf(parsed->module(), steps.lineage(), InputOps(source.passes()));
  }

  Result<QStringList> to(const protocol::AskEntries& question) const {
    const auto parsed = parsedFormOf(snapshot, config.loading);
    return parsed && parsed->isValid ? entriesOf(parsed->module(), question.kind) : QStringList();
  }

  Result<QList<Rewrite>> to(const protocol::AskWhyNot& question) const {
    if (snapshot.transcript)
      return source.refusalsOf(question.op, question.step.next());
    return whyNot(question.op, snapshot, question.step.next(), question.pass,
                  config.disabledPatterns, steps.lineage());
  }
  Result<QList<Rewrite>> to(const protocol::AskTries& /*question*/) const { return source.tries(); }
  Result<ReductionCandidate> to(const protocol::AskReductionCandidate& question) const {
    const auto parsed = parsedFormOf(snapshot, config.loading);
    return parsed ? Result<ReductionCandidate>(
                        reductionCandidateOf(parsed->module(), question.removed, question.entry,
                                             question.shrinks, steps.lineage()))
                  : parsed.error();
  }
  Result<LevelUsage> to(const protocol::AskLevelUsage& question) const {
    const auto names = checkNames(question.target);
    const auto parsed = names ? parsedFormOf(snapshot, config.loading) : names.error();
    if (!parsed || !parsed->isValid)
      return parsed ? Error{"the IR does not verify, so it has no headroom to measure", Fault::Ir}
                    : parsed.error();
    return levelUsageOf(parsed->module(), question.target, steps.lineage());
  }

  Result<QList<Figure>> to(const protocol::AskFigures& question) const {
    return figuresOf(question, steps,
                     [&](const Snapshot& step) { return parsedFormOf(step, config.loading); });
  }

  Result<StepEffect> to(const protocol::AskEffect& question) const {
    return effectOnFunction(question.function, question.base, question.step, steps);
  }

  Result<Pick> to(const protocol::AskText& question) const {
    const Listing listing = *to(protocol::AskListing{question.step});
    const qsizetype found = listing.text.indexOf(question.text);
    if (found < 0 || listing.ops.isEmpty())
      return Pick{question.step};
    const ListedOp* op = listing.opAt(static_cast<int>(listing.text.first(found).count('\n')) + 1);
    // An alias stands above all ops.
    op = op ? op : &listing.ops.first();
    return Pick{question.step, {op->id}, op->source};
  }

  Result<OpDetails> to(const protocol::AskDetails& question) const {
    return detailsOf(question.op, snapshot, steps.lineage(), config.fileName);
  }
};

} // namespace

protocol::Answer answerTo(const protocol::Question& question, const Requester& requester,
                          const StepSource& source, const RunConfig& config,
                          ConstantTexts& constants) {
  // Making a step of a log costs the size of its module, and reading its dump does not.
  if (const auto* search = std::get_if<protocol::AskText>(&question);
      search && !source.mayBring(search->step, search->text))
    return Pick{search->step};
  return std::visit(
      [&](const auto& asked) -> protocol::Answer {
        const auto snapshot = source.steps().snapshotOf(asked.step);
        if (!snapshot)
          return source.obstacle().value_or(Error{
              QString("step %1 has no IR, or did not come out the same when it was made again")
                  .arg(asked.step.value),
              Fault::Ir});
        auto answer =
            Answers{requester, source, source.steps(), *snapshot, config, constants}.to(asked);
        return answer ? protocol::Answer(std::move(*answer)) : answer.error();
      },
      question);
}

} // namespace passlens
