#include "core/client/run/visits.h"

namespace passlens {

Visits::Visits(Timeline& timeline, QObject* parent) : QObject(parent), timeline_(timeline) {
  due_.setSingleShot(true);
  const auto recordSoon = [this] { due_.start(0); };
  connect(&due_, &QTimer::timeout, this, &Visits::record);
  connect(&timeline, &Timeline::moved, this, recordSoon);
  connect(&timeline.selection(), &Selection::picked, this, recordSoon);
  // The ids of ops hold for one run.
  connect(&timeline, &Timeline::restarted, this, [this, recordSoon] {
    places_.clear();
    current_ = -1;
    recordSoon();
  });
}

void Visits::record() {
  constexpr qsizetype mostPlaces = 200;
  const Place place{timeline_.current(), timeline_.selection().lastPick()};
  if (current_ >= 0 && places_[current_] == place)
    return;
  // Moving on line by line is one visit.
  const Place last = places_.value(current_);
  const bool isNextLine = last.step == place.step && last.pick.source &&
                          std::abs(last.pick.source.line - place.pick.source.line) == 1;
  places_.resize(isNextLine ? current_ : current_ + 1);
  places_ += place;
  if (places_.size() > mostPlaces)
    places_.removeFirst();
  current_ = places_.size() - 1;
  emit changed();
}

bool Visits::canGo(int direction) const {
  return current_ + direction >= 0 && current_ + direction < places_.size();
}

void Visits::go(int direction) {
  if (!canGo(direction))
    return;
  const Place place = places_[current_ += direction];
  timeline_.goTo(place.step);
  timeline_.selection().pick(place.pick);
  due_.stop();
}

} // namespace passlens
