#pragma once

#include "core/engine/engine.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"

namespace passlens::test {

/// An engine in this process that has run a pipeline to its end.
class FinishedEngine {
public:
  explicit FinishedEngine(const QByteArray& source, const QString& pipeline = "default",
                          const LoadOptions& options = {})
      : FinishedEngine(protocol::Run{{"<stdin>", source, *parsePipeline(pipeline), {}, options}}) {}

  explicit FinishedEngine(const protocol::Run& request)
      : source_(request.config.source),
        engine_(request, [this](const protocol::FromEngine& message) {
          if (const auto* planned = std::get_if<protocol::Planned>(&message))
            plan = planned->plan;
          if (const auto* read = std::get_if<InputInfo>(&message))
            inputInfo = *read;
          if (const auto* list = std::get_if<RewriteList>(&message))
            inside = *list;
          if (const auto* step = std::get_if<Step>(&message))
            steps += *step;
        }) {
    engine_.run();
  }

  template <class Question>
  typename Question::Answer ask(const Question& question, const Requester& requester = {}) {
    protocol::Answer answer = engine_.answer(question, requester);
    if (const auto* error = std::get_if<Error>(&answer))
      throw std::runtime_error(error->message.toStdString());
    return std::get<typename Question::Answer>(std::move(answer));
  }

  StepIndex at(const QString& name) const { return *findStep(plan, name); }
  QByteArray text(const QString& step = "last") { return ask(protocol::AskExport{at(step)}); }
  Listing listing(const QString& step = "last") { return ask(protocol::AskListing{at(step)}); }
  QList<Finding> findings(const TargetChoice& target = {}) {
    return ask(protocol::AskReport{{}, target}).findings;
  }

  /// Of one stage, for the op on the first line that has `part` after `earlierPart`.
  QList<Figure> figuresOf(const char* part, const QString& stage, const char* earlierPart = "") {
    const int line =
        source_.left(source_.indexOf(part, source_.indexOf(earlierPart))).count('\n') + 1;
    const StepIndex last = steps.last().index;
    QList<Figure> figures = ask(protocol::AskFigures{
        last, ask(protocol::AskHistory{last, {.source = {line, 0}}}), last, plan});
    figures.removeIf([&](const Figure& figure) { return figure.stage != stage; });
    return figures;
  }

  InputInfo inputInfo;
  RewriteList inside;
  Plan plan;
  QList<Step> steps;

private:
  QByteArray source_;
  Engine engine_;
};

} // namespace passlens::test
