#include "core/client/run/function_steps.h"

#include "core/model/formats/symbol_outline.h"

namespace passlens {
namespace {

bool runsOnFunction(const PassSpec& pass) {
  return !pass.scope.isEmpty() && isFunctionName(pass.nesting.last().toStdString());
}

} // namespace

Task<StepEffect> effectOnFunction(std::shared_ptr<Session> session, StepIndex step,
                                  QString function) {
  const Step own = session->steps()[step.value];
  const PassSpec pass = session->plan()[step.value];
  const bool isOnIt = runsOnFunction(pass) && picksScope(function, pass.scope);
  const bool isElsewhere = runsOnFunction(pass) && !isOnIt;
  if (step.value > 0 &&
      (isElsewhere || (!own.changed && !own.doubts.isChangeUnknown) || !own.hasIr))
    co_return StepEffect{.ops = -1};
  const auto asked = co_await session->ask(protocol::AskEffect{step, own.baseStep(), function});
  if (!asked)
    co_return StepEffect{.ops = -1, .isKnown = false};
  StepEffect effect = *asked;
  // A dump that is shown alone says nothing of the functions that it lacks.
  if (effect.ops == 0 && (own.doubts.isAlone || effect.growth == 0))
    co_return StepEffect{.ops = -1};
  effect.isKnown = !own.doubts.isChangeUnknown;
  effect.growth = effect.isKnown ? effect.growth : 0;
  co_return effect;
}

QStringList functionsIn(const Plan& plan) {
  QStringList names;
  for (const PassSpec& pass : plan)
    if (const QString name = pass.scope.section("::", -1);
        runsOnFunction(pass) && name.startsWith('@'))
      names += name;
  names.removeDuplicates();
  return names;
}

Task<Pick> firstWithText(std::shared_ptr<Session> session, QString text) {
  for (StepIndex step; step.value < session->steps().size(); step = step.next()) {
    if (!session->steps()[step.value].hasIr || session->steps()[step.value].sharesListing)
      continue;
    const auto found = co_await session->ask(protocol::AskText{step, text.toUtf8()});
    if (found && !found->ops.isEmpty())
      co_return *found;
  }
  co_return Pick();
}

} // namespace passlens
