#pragma once

#include "core/model/diagnostic.h"

namespace passlens {

/// What is left of a module once some ops are taken out. The values that they gave become
/// arguments, and the values that they used are returned.
struct Cut {
  /// An op that could be taken out too.
  struct Part {
    Subject subject;
    /// Functions are tier 0, their ops tier 1, and so on inward. Large constants come last.
    int tier = 0;
    PASSLENS_FIELDS(Part, subject, tier)
  };
  /// An argument of the entry was a result of `op`, or else an argument before the cut.
  struct Argument {
    OpId op = OpId::None;
    int index = 0;
    PASSLENS_FIELDS(Argument, op, index)
  };

  /// Empty if what is left does not verify.
  QByteArray text;
  /// Without modules, functions, constants and terminators.
  int ops = 0;
  QList<Part> parts;
  QList<Argument> arguments;
  PASSLENS_FIELDS(Cut, text, ops, parts, arguments)
};

} // namespace passlens
