#include "core/client/rewrite_blame.h"

namespace passlens {

RewriteBlame::RewriteBlame(const Session& passes, const Verdict& verdict, Executor& executor,
                           RunSetup setup, Judge judge, Done done)
    : inside_(passes.into(verdict.step)), culprit_(verdict.culprit.op), executor_(executor),
      setup_(std::move(setup)), judge_(std::move(judge)), done_(std::move(done)) {
  connect(inside_.get(), &Session::ended, this, [this] {
    bad_ = static_cast<int>(inside_->steps().size()) - 1;
    advance();
  });
}

std::optional<int> RewriteBlame::nextToTry() {
  // Where one state cannot be executed, mostly none can.
  constexpr size_t mostUnknown = 8;
  QList<int> wishes;
  const QList<Rewrite>& rewrites = inside_->rewrites().rewrites;
  if (const auto suspect = std::ranges::find(
          rewrites, culprit_, [](const Rewrite& rewrite) { return rewrite.subject.op; });
      suspect != rewrites.end())
    wishes = {suspect->index, suspect->index - 1};
  for (int distance = 0; std::cmp_less_equal(distance, mostUnknown); ++distance)
    wishes << ((good_ + bad_) / 2) + distance << ((good_ + bad_) / 2) - distance;
  for (const int step : wishes)
    if (good_ < step && step < bad_ && !unknown_.contains(step) && unknown_.size() < mostUnknown)
      return step;
  return std::nullopt;
}

void RewriteBlame::advance() {
  const auto step = nextToTry();
  const QList<Rewrite>& rewrites = inside_->rewrites().rewrites;
  if (!step)
    return done_(bad_ == good_ + 1 && bad_ <= rewrites.size() ? std::optional(rewrites[bad_ - 1])
                                                              : std::nullopt);
  executor_.execute(inside_, {*step}, setup_, {}, [this, step](const Execution& execution) {
    const Agreement agreement = judge_(execution);
    if (agreement == Agreement::Unknown)
      unknown_.insert(*step);
    else
      (agreement == Agreement::Agrees ? good_ : bad_) = *step;
    advance();
  });
}

} // namespace passlens
