#pragma once

#include "core/model/recording/encoding.h"
#include "core/model/run/step.h"

namespace passlens {

/// One step of a recording: a pass, with its runs on all ops.
struct RecordedPass {
  PassSpec pass;
  /// The runs are in the order of their ops.
  std::vector<plrec::PassRun> runs;
  /// It is the whole module after the runs, if the compiler printed that too.
  plrec::Blob restated;
  /// The compiler ended before the pass had run on all ops.
  bool mayBePartial = false;
  /// Holds what the compiler was doing, if it ended in this pass.
  std::vector<plrec::Work> unfinished;
};

struct RecordedCompilation {
  plrec::Compilation start;
  /// The first pass makes step 1.
  std::vector<RecordedPass> passes;
};

/// The records of a file, sorted into steps. They point into the file's bytes.
struct RecordingFile {
  plrec::Command command;
  std::vector<RecordedCompilation> compilations;
  plrec::Ending ending;
  /// Says where the file is cut or damaged, if it is. What comes before is whole.
  QString damage;

  QStringList commandWords() const;
};

Result<RecordingFile> readRecording(const QByteArray& bytes);

/// Returns the bytes that a blob stands for.
Result<QByteArray> unpacked(const plrec::Blob& blob);

/// A record from a blob, with the bytes that it points into.
template <class Record>
struct Unpacked : Record {
  QByteArray bytes;
};

template <class Record>
Result<Unpacked<Record>> unpack(const plrec::Blob& blob) {
  const Result<QByteArray> bytes = unpacked(blob);
  if (!bytes)
    return bytes.error();
  Unpacked<Record> record{{}, *bytes};
  plrec::Decoder decoder({record.bytes.constData(), static_cast<size_t>(record.bytes.size())});
  if (blob.size > 0)
    record.visit(decoder);
  if (decoder.hasFailed())
    return Error{"a record in the recording is damaged", Fault::Ir};
  return record;
}

} // namespace passlens
