#pragma once

#include "core/model/recording/encoding.h"
#include "core/model/recording/work_slot.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>

namespace passlens {

/// The files that `passlens record` has named to this process. Other processes may write there too.
class RecordingOutput {
public:
  /// The events of one pass run whose IR is wanted.
  struct Wanted {
    size_t first = 0;
    size_t last = 0;
    std::string instance;
    std::string order;
  };

  /// Returns null unless this process is being recorded.
  static RecordingOutput* get();

  template <class Record>
  void write(Record record) const {
    append(plrec::frameOf(std::move(record)));
  }
  const Wanted& wanted() const { return wanted_; }

  /// Takes a free slot, in which a crash of this thread is then noted.
  plrec::WorkSlot& takeSlot();
  void releaseSlot(plrec::WorkSlot& slot);

private:
  RecordingOutput(int file, plrec::WorkSlots& slots);
  void append(const std::string& frame) const;

  int file_;
  plrec::WorkSlots& slots_;
  /// It is used when all slots are taken.
  plrec::WorkSlot unseenSlot_{};
  Wanted wanted_;
};

/// Keeps the texts and blobs that a record points to.
class RecordStorage {
public:
  plrec::Text keep(llvm::StringRef text) { return saver_.save(text); }
  template <class Record>
  plrec::Blob blobOf(Record record) {
    return compressed(plrec::encoded(std::move(record)));
  }

private:
  plrec::Blob compressed(llvm::StringRef bytes);

  llvm::BumpPtrAllocator allocator_;
  llvm::StringSaver saver_{allocator_};
};

} // namespace passlens
