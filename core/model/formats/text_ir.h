#pragma once

#include "core/model/formats/plain_text.h"
#include "core/model/formats/sketch.h"

#include <QString>

namespace passlens {

/// IR that is known only as text, in any dialect.
struct TextIr {
  explicit TextIr(const QByteArray& printed, SharedAliases aliases = {});

  const LocationParts& locationOf(size_t op) const {
    return plain.locationOn(sketch.ops[op].lastLine);
  }
  /// The same for two texts that differ only in names, locations, aliases and resource blobs.
  quint64 fingerprint() const;
  bool hasElidedConstants() const;
  /// Compares as `fingerprint` does, except that an elided constant equals any of its type.
  bool isSameAs(const TextIr& other) const;
  /// Returns the plain text of the op that a scope names, or all of it if there is no such op.
  QByteArray textOfScope(const QString& scope) const;

  const PlainText plain;
  /// The sketch is of the plain text.
  const Sketch sketch;
};

} // namespace passlens
