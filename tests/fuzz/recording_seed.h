#pragma once

#include "core/engine/recording/recording_file.h"

namespace passlens::fuzz {

/// Writes a recording again without compression, so that a changed byte is a changed field.
inline QByteArray uncompressed(const QByteArray& recording) {
  const RecordingFile file = *readRecording(recording);
  QByteArrayList kept;
  const auto plain = [&](plrec::Blob& blob) {
    const QByteArray& bytes = kept.emplaceBack(*unpacked(blob));
    blob = {plrec::Blob::Compression::None,
            bytes.size(),
            {bytes.constData(), static_cast<size_t>(bytes.size())}};
  };
  std::string bytes = std::string(plrec::magic) + plrec::encoded(plrec::formatVersion) +
                      plrec::frameOf(file.command);
  for (RecordedCompilation compilation : file.compilations) {
    plain(compilation.start.input);
    bytes += plrec::frameOf(compilation.start);
    for (RecordedPass& pass : compilation.passes) {
      for (plrec::PassRun& run : pass.runs) {
        plain(run.after);
        plain(run.rewrites);
        bytes += plrec::frameOf(run);
      }
    }
  }
  return QByteArray::fromStdString(bytes + plrec::frameOf(file.ending));
}

} // namespace passlens::fuzz
