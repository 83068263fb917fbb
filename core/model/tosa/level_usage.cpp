#include "core/model/tosa/level_usage.h"

#include "core/model/common/words.h"

#include <algorithm>

namespace passlens {
namespace {

QString placeOf(const QString& opName, Subject subject) {
  return subject.source ? opName + QString(" at line %1").arg(subject.source.line) : opName;
}

Ruler barsOf(const QList<Closest>& headroom, bool namesOps) {
  // The ruler ends at twice the limit, so that a bar far over it does not dwarf the others.
  Ruler ruler{std::clamp(headroom.first().share(), 1.0, 2.0), {}, 1};
  for (const Closest& closest : headroom) {
    const Measure& measure = closest.measure;
    const double share = closest.share();
    QString text =
        QString("%1: %2 is %3, ").arg(measure.limit, measure.quantity, grouped(*measure.value));
    text += share > 1      ? grouped(*measure.value - measure.maximum) + " over "
            : share < 0.01 ? "under 1% of "
                           : QString("%1% of ").arg(static_cast<int>(share * 100));
    text += grouped(measure.maximum);
    Track track{{namesOps ? text + ", in " + placeOf(closest.opName, closest.subject) : text,
                 share > 1 ? Paragraph::Role::Wrong : Paragraph::Role::Prose,
                 namesOps ? closest.subject : Subject()},
                {{0, 1, Ink::Padding}, {0, std::clamp(share, 0.0, 1.0), Ink::Chosen}}};
    if (share > 1)
      track.spans += {1, std::min(share, ruler.length), Ink::Wrong};
    ruler.tracks += track;
  }
  return ruler;
}

void addNeed(Figure& figure, const Need& need, const Target& target) {
  const QString name = need.names.join(" or ");
  figure.judge(need.isMetBy(target), name + ": the target has it", name + ": the target lacks it");
}

} // namespace

double Closest::share() const {
  return static_cast<double>(measure.value.value_or(0)) / static_cast<double>(measure.maximum);
}

bool Need::isMetBy(const Target& target) const {
  return std::ranges::any_of(names, [&](const QString& name) {
    return target.profiles.contains(name) || target.extensions.contains(name);
  });
}

Figure figureOf(const LevelUsage& usage) {
  Figure figure{"validation", "Headroom under level 8K"};
  if (usage.headroom.isEmpty() && usage.needs.isEmpty()) {
    figure.say("There are no TOSA ops to hold to a target.");
    return figure;
  }
  QStringList unused{"MAX_RANK",  "MAX_LOG2_SIZE", "MAX_KERNEL",          "MAX_STRIDE",
                     "MAX_SCALE", "MAX_NESTING",   "MAX_TENSOR_LIST_SIZE"};
  for (const Closest& closest : usage.headroom)
    unused.removeAll(closest.measure.limit);
  if (!usage.headroom.isEmpty())
    figure.blocks += barsOf(usage.headroom, true);
  if (!unused.isEmpty())
    figure.say("No op has a value for " + unused.join(", ") + '.');

  figure.heading("Profiles and extensions that the model needs");
  for (const Need& need : usage.needs) {
    addNeed(figure, need, usage.target);
    for (const Need::User& user : need.users)
      figure.blocks +=
          Paragraph{"  " + placeOf(user.opName, user.first) +
                        (user.count > 1 ? ", and " + grouped(user.count - 1) + " more" : ""),
                    Paragraph::Role::Code, user.first};
  }
  return figure;
}

void addLevelUsageOfOneOp(Figure& figure, const LevelUsage& usage) {
  if (!usage.headroom.isEmpty()) {
    figure.heading("Against level 8K");
    figure.blocks += barsOf(usage.headroom, false);
  }
  if (!usage.needs.isEmpty())
    figure.heading("It needs");
  for (const Need& need : usage.needs)
    addNeed(figure, need, usage.target);
}

} // namespace passlens
