#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>
#include <QList>

#include <map>
#include <unordered_map>

namespace passlens {

struct ListedOp {
  OpId id = OpId::None;
  QString name;
  /// Its first line in the listing, which is its line in the step's export too.
  int line = 0;
  /// Where the op that it came from stands in the user's file.
  Position source;
  PASSLENS_FIELDS(ListedOp, id, name, line, source)
};

/// A step's IR for reading: as it is exported, but with large constants elided.
struct Listing {
  QByteArray text;
  /// By line.
  QList<ListedOp> ops;

  /// The last op that starts on or before a line.
  const ListedOp* opAt(int line) const;
  PASSLENS_FIELDS(Listing, text, ops)
};

/// Finds in a listing the op that a message or a selection from any step is about.
class OpFinder {
public:
  explicit OpFinder(const Listing& listing);

  /// That very op, if it is still there.
  const ListedOp* find(OpId id) const;
  /// That op, or else one from the same place in the user's file, named `name` if there is one.
  const ListedOp* findNearest(const Subject& subject, const QString& name = {}) const;

private:
  std::unordered_map<OpId, const ListedOp*> byId_;
  std::multimap<Position, const ListedOp*> bySource_;
};

} // namespace passlens
