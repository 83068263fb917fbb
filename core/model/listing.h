#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>
#include <QList>

#include <vector>

namespace passlens {

struct ListedOp {
  OpId id = OpId::None;
  QString name;
  /// Its first line in the listing, which is its line in the step's export too.
  int line = 0;
  /// Where the op that it came from stands in the user's file.
  Position source;
  /// The op that it came from, that op's, and so on, with the oldest first.
  QList<OpId> forebears;
  PASSLENS_FIELDS(ListedOp, id, name, line, source, forebears)
};

/// A step's IR for reading: as it is exported, but with large constants elided.
struct Listing {
  QByteArray text;
  /// By line.
  QList<ListedOp> ops;

  /// The first op on a line, or else on the nearest line above that has one.
  const ListedOp* opAt(int line) const;
  /// The first op of a name, or null.
  const ListedOp* firstNamed(const QString& name) const;
  PASSLENS_FIELDS(Listing, text, ops)
};

/// Cuts the middle out of each line that an editor would take seconds over.
QByteArray withShortLines(const QByteArray& text);

class OpFinder {
public:
  explicit OpFinder(const Listing& listing);

  const ListedOp* find(OpId id) const;
  /// Of those of the ops that are there, each once and in order.
  std::vector<int> linesOf(const QList<OpId>& ops) const;
  /// The nearest forebear, in this listing, of an op of a later one.
  const ListedOp* forebearOf(const ListedOp& later) const;

private:
  /// Ids are dense, since they count the ops of a run.
  std::vector<const ListedOp*> byId_;
};

} // namespace passlens
