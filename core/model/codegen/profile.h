#pragma once

#include "core/model/codegen/timing.h"

namespace passlens {

/// An op of the user's file. The ops in the body of a linalg op count as that op.
struct InputOp {
  QString name;
  Subject subject;
  PASSLENS_FIELDS(InputOp, name, subject)
};

/// An allocation or a copy in a bufferized step.
struct BufferOp {
  enum class Kind { Heap, Stack, Copy };

  Kind kind = Kind::Heap;
  OpId op = OpId::None;
  InputOp origin;
  QString type;
  /// The size is unknown for a dynamic shape.
  std::optional<qint64> bytes;
  bool isInLoop = false;

  /// Returns "allocation", "stack" or "copy".
  QString kindName() const;
  QString sizeText() const;
  PASSLENS_FIELDS(BufferOp, kind, op, origin, type, bytes, isInLoop)
};

/// The buffers of the latest step, up to a chosen one, that allocates or copies a memref.
struct BufferList {
  std::optional<StepIndex> step;
  QList<BufferOp> ops;

  /// Returns a sentence such as "Step 6 has 2 allocations and 1 copy."
  QString description() const;
};

struct OpShare {
  InputOp op;
  /// The share of the time runs from 0 to 1.
  double share = 0;
};

/// Where the time and the memory of a step go.
struct Profile {
  StepIndex step;
  Timing timing;
  /// An earlier program, timed in turn with this one.
  std::optional<Timing> previous;
  /// The hottest op comes first.
  QList<OpShare> ops;
  /// The share of the samples that belong to no op.
  double unattributed = 0;

  /// Returns sentences on how the code was built, and on its memory. There must be times.
  QString buildText() const;
  QString memoryText() const;
};

QString dataSize(qint64 bytes);

} // namespace passlens
