#pragma once

#include "core/engine/load/transcript.h"
#include "core/engine/recording/recording_file.h"

#include <span>

namespace passlens {

/// A module of a recording: its text, and its ops as the compiler described them.
class RecordedIr {
public:
  struct Op {
    const plrec::Op* stored = nullptr;
    /// The line is 0 for an op that is not printed.
    int line = 0;
    int depth = 0;
    int block = 0;
  };

  /// Puts each blob's op in the place of the op with its id. The first call needs the whole module.
  Result<> replace(std::span<const plrec::Blob> blobs);
  /// Does the same for the IR of an event, whose ids are places in the op with the id `root`.
  Result<> replaceByPlace(const plrec::Blob& blob, OpId root);

  const QByteArray& text() const { return text_; }
  const std::vector<Op>& ops() const { return ops_; }
  /// Whether the compiler printed the text in one piece.
  bool isInOnePiece() const { return pieces_.size() <= 1; }
  /// The ops of the result are in the order of `ops`.
  Transcribed transcribe(mlir::MLIRContext& context) const;

private:
  using Piece = std::shared_ptr<Unpacked<plrec::Ir>>;

  static Result<Piece> pieceOf(const plrec::Blob& blob);
  void takeWhole(const Piece& piece);
  void splice(const std::unordered_map<int, Piece>& pieces);

  QByteArray text_;
  std::vector<Op> ops_;
  std::vector<Piece> pieces_;
};

} // namespace passlens
