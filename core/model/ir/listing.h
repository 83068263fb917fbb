#pragma once

#include "core/model/common/diagnostic.h"

#include <QByteArray>
#include <QList>

#include <vector>

namespace passlens {

struct ListedOp {
  OpId id = OpId::None;
  QString name;
  /// The op's first line in the listing, which is also its line in the step's export.
  int line = 0;
  /// The position of the op's origin in the user's file.
  Position source;
  /// The chain of ops that this op was derived from, oldest first.
  QList<OpId> ancestors;

  /// Goes by the name, as in tosa.const, tosa.const_shape and arith.constant.
  bool isConstant() const { return name.contains(".const") && !name.endsWith("mask"); }
  PASSLENS_FIELDS(ListedOp, id, name, line, source, ancestors)
};

/// A step's IR for reading: as it is exported, but with large constants elided.
struct Listing {
  QByteArray text;
  /// Ops are sorted by line.
  QList<ListedOp> ops;
  /// If set, a diff compares these lines, which have no locations and no aliases.
  QByteArray plainText;

  /// Returns the first op on a line, or else on the nearest line above that has one.
  const ListedOp* opAt(int line) const;
  /// Returns the first op with this name, or null.
  const ListedOp* firstNamed(const QString& name) const;
  PASSLENS_FIELDS(Listing, text, ops, plainText)
};

/// Cuts the middle out of each line that an editor would take seconds over.
QByteArray withShortLines(const QByteArray& text);

class OpFinder {
public:
  explicit OpFinder(const Listing& listing);

  const ListedOp* find(OpId id) const;
  /// Returns the sorted, distinct lines of those `ops` that are in the listing.
  std::vector<int> linesOf(const QList<OpId>& ops) const;
  /// Returns the nearest ancestor in this listing of an op from a later listing, or null.
  const ListedOp* originOf(const ListedOp& later) const;

private:
  /// Ids are dense, since they count the ops of a run.
  std::vector<const ListedOp*> byId_;
};

} // namespace passlens
