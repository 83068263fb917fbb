#include "core/engine/answers.h"

#include "core/engine/diagnose/cutting.h"
#include "core/engine/execute/program.h"
#include "core/engine/explain/explain.h"
#include "core/engine/follow/parsed_form.h"
#include "core/engine/inspect/details.h"
#include "core/engine/inspect/graph.h"
#include "core/engine/inspect/history.h"
#include "core/engine/print/exports.h"
#include "core/engine/print/listing.h"
#include "core/engine/stages/validation/demands.h"
#include "core/engine/stages/validation/validation.h"
#include "core/engine/watch/why_not.h"

namespace passlens {
namespace {

struct Answers {
  const Asker& asker;
  const Recording& recording;
  const Snapshot& snapshot;
  const protocol::Run& request;
  const Inside* inside;
  ConstantTexts& constants;

  Result<Listing> to(const protocol::AskListing& /*question*/) const {
    return snapshot.transcript ? textListingOf(snapshot, recording.lineage())
                               : listingOf(snapshot, recording.lineage(), constants);
  }

  Result<Report> to(const protocol::AskReport& question) const {
    if (auto names = checkNames(question.target); !names)
      return names.error();
    const auto parsed = parsedFormOf(snapshot, request.options);
    if (!parsed)
      return parsed.error();
    Report report =
        validate(parsed->module(), parsed->isValid, question.target, recording.lineage());
    if (question.step.value == 0)
      addObstacles(report, recording.obstacles);
    return report;
  }

  Result<QByteArray> to(const protocol::AskExport& question) const {
    if (snapshot.transcript && question.format == ExportFormat::Mlir)
      return snapshot.transcript->text;
    const auto parsed = parsedFormOf(snapshot, request.options);
    return parsed ? exportOf(*parsed, question.format, question.withLocations) : parsed.error();
  }

  Result<QByteArray> to(const protocol::AskReproducer& question) const {
    return reproducerOf(snapshot, question.pass);
  }

  Result<Graph> to(const protocol::AskGraph& question) const {
    auto graph = graphOf(question.step, recording, asker.hasWithdrawn);
    if (!graph)
      return Error{"the question was withdrawn"};
    return std::move(*graph);
  }

  Result<History> to(const protocol::AskHistory& question) const {
    return historyOf(question.pick, question.step, recording);
  }

  Result<Program> to(const protocol::AskProgram& question) const {
    return programOf(snapshot, inside ? request.into->previous() : question.step, question.entry,
                     recording,
                     [&](const Snapshot& step) { return parsedFormOf(step, request.options); });
  }

  Result<QStringList> to(const protocol::AskEntries& /*question*/) const {
    const auto parsed = parsedFormOf(snapshot, request.options);
    return parsed && parsed->isValid ? entriesOf(parsed->module()) : QStringList();
  }

  Result<QList<Rewrite>> to(const protocol::AskWhyNot& question) const {
    if (snapshot.transcript)
      return Error{"another program ran this pass, so its patterns cannot be seen"};
    return whyNot(question.op, snapshot, question.pass,
                  omissionsIn(question.step.next(), request.omissions), recording.lineage());
  }
  Result<QList<Rewrite>> to(const protocol::AskTries& /*question*/) const {
    return inside ? inside->tries() : QList<Rewrite>();
  }
  Result<Cut> to(const protocol::AskCut& question) const {
    const auto parsed = parsedFormOf(snapshot, request.options);
    return parsed ? Result<Cut>(cutOf(parsed->module(), question.removed, question.entry,
                                      recording.lineage()))
                  : parsed.error();
  }
  Result<Demands> to(const protocol::AskDemands& question) const {
    const auto names = checkNames(question.target);
    const auto parsed = names ? parsedFormOf(snapshot, request.options) : names.error();
    if (!parsed || !parsed->isValid)
      return parsed ? Error{"the IR does not verify, so it has no headroom to measure", Fault::Ir}
                    : parsed.error();
    return demandsOf(parsed->module(), question.target, recording.lineage());
  }

  Result<QList<Figure>> to(const protocol::AskFigures& question) const {
    return figuresOf(question, recording,
                     [&](const Snapshot& step) { return parsedFormOf(step, request.options); });
  }

  Result<OpDetails> to(const protocol::AskDetails& question) const {
    return detailsOf(question.op, snapshot, recording.lineage(), request.fileName);
  }
};

} // namespace

protocol::Answer answerTo(const protocol::Question& question, const Asker& asker,
                          const Recording& recording, const protocol::Run& request,
                          const Inside* inside, ConstantTexts& constants) {
  return std::visit(
      [&](const auto& asked) -> protocol::Answer {
        const auto snapshot = recording.snapshotOf(asked.step);
        if (!snapshot)
          return Error{
              QString("step %1 has no IR, or did not come out the same when it was made again")
                  .arg(asked.step.value),
              Fault::Ir};
        auto answer = Answers{asker, recording, *snapshot, request, inside, constants}.to(asked);
        return answer ? protocol::Answer(std::move(*answer)) : answer.error();
      },
      question);
}

} // namespace passlens
