#include "core/engine/recording/recording_file.h"

#include "core/model/common/size_limits.h"
#include "core/model/common/words.h"
#include "core/model/text/page.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Error.h>

#include <map>

namespace passlens {
namespace {

using Role = plrec::PassRun::Role;
using PassesByOrder = std::map<plrec::Text, RecordedPass>;

template <class Record>
bool decode(plrec::Text bytes, Record& record) {
  plrec::Decoder decoder(bytes);
  decoder(record);
  return !decoder.hasFailed();
}

/// The orders of all passes that a pass ran start with this part of its own.
plrec::Text stemOf(plrec::Text order) {
  return order.substr(0, order.rfind('/') + 1);
}

PassSpec specOf(const plrec::PassRun& run) {
  PassSpec pass{run.role == Role::Outside ? "between passes" : stringOf(run.name),
                stringOf(run.options)};
  for (const plrec::Text op : run.nesting)
    pass.nesting += stringOf(op);
  return pass;
}

bool stopsCompilation(const RecordedPass& pass) {
  return !pass.unfinished.empty() || std::ranges::any_of(pass.runs, &plrec::PassRun::hasFailed);
}

/// A pass ends after the passes that it ran, so its step follows theirs.
void findParents(std::vector<RecordedPass>& passes) {
  std::vector<std::pair<plrec::Text, int>> open;
  for (int index = static_cast<int>(passes.size()) - 1; index >= 0; --index) {
    RecordedPass& pass = passes[index];
    const plrec::Text order = pass.runs.empty() ? pass.unfinished[0].order : pass.runs[0].order;
    while (!open.empty() && !order.starts_with(open.back().first))
      open.pop_back();
    if (!open.empty())
      pass.pass.parent = open.back().second;
    if (open.empty() || open.back().first != stemOf(order))
      open.emplace_back(stemOf(order), index + 1);
  }
}

std::vector<RecordedPass> stepsOf(PassesByOrder& byOrder, bool isCut) {
  std::vector<RecordedPass> passes;
  size_t wholeCount = 0;
  for (auto& [order, pass] : byOrder) {
    std::ranges::stable_sort(pass.runs, {}, &plrec::PassRun::instance);
    if (!pass.runs.empty() && pass.runs[0].role == Role::Restatement) {
      // It is the text of the last step that changed anything.
      const auto changed = llvm::find_if(llvm::reverse(passes), [](const RecordedPass& one) {
        return std::ranges::any_of(one.runs,
                                   [](const plrec::PassRun& run) { return run.after.size > 0; });
      });
      if (changed != passes.rend())
        changed->restated = pass.runs[0].after;
      wholeCount = passes.size();
      continue;
    }
    pass.pass =
        pass.runs.empty() ? PassSpec{stringOf(pass.unfinished[0].name)} : specOf(pass.runs[0]);
    isCut |= stopsCompilation(passes.emplace_back(std::move(pass)));
    if (stopsCompilation(passes.back()))
      break;
  }
  // MLIR takes one op through all nested passes before it starts on the next.
  const auto topLevelOf = [](const RecordedPass& pass) {
    const plrec::Text order = pass.runs.empty() ? pass.unfinished[0].order : pass.runs[0].order;
    return order.substr(0, order.find('/'));
  };
  for (RecordedPass& pass : llvm::drop_begin(passes, wholeCount))
    pass.mayBePartial =
        isCut && !pass.pass.nesting.isEmpty() && topLevelOf(pass) == topLevelOf(passes.back());
  findParents(passes);
  return passes;
}

class FileReader {
public:
  /// Returns false if the record is damaged.
  bool take(int tag, plrec::Text bytes) {
    if (tag == plrec::Command::tag)
      return decode(bytes, file_.command);
    if (tag == plrec::Ending::tag)
      return hasEnded_ = decode(bytes, file_.ending);
    if (plrec::Compilation start; tag == plrec::Compilation::tag && decode(bytes, start)) {
      const bool isNew = passes_.try_emplace(start.key).second;
      if (isNew)
        file_.compilations.push_back({start});
      return isNew;
    }
    plrec::PassRun run;
    if (tag != plrec::PassRun::tag || !decode(bytes, run) || !passes_.contains(run.compilation))
      return false;
    passes_[run.compilation][run.order].runs.push_back(run);
    return true;
  }

  RecordingFile finish(QString damage) {
    file_.damage = damage.isEmpty() && !hasEnded_ ? "the recording is cut off" : std::move(damage);
    // Passes that were running beside one that crashed are not at fault.
    std::vector<plrec::Work> unfinished =
        hasEnded_ ? file_.ending.unfinished : std::vector<plrec::Work>();
    const bool hasCrashed = std::ranges::any_of(unfinished, &plrec::Work::signal);
    std::erase_if(unfinished,
                  [&](const plrec::Work& work) { return hasCrashed && work.signal == 0; });
    std::ranges::sort(unfinished, {}, &plrec::Work::order);
    for (RecordedCompilation& compilation : file_.compilations) {
      PassesByOrder& passes = passes_[compilation.start.key];
      RecordedPass* last = nullptr;
      for (const plrec::Work& work : unfinished)
        if (work.compilation == compilation.start.key)
          (last ? last : last = &passes[work.order])->unfinished.push_back(work);
      compilation.passes = stepsOf(passes, !file_.damage.isEmpty());
    }
    return std::move(file_);
  }

private:
  RecordingFile file_;
  std::map<int64_t, PassesByOrder> passes_;
  bool hasEnded_ = false;
};

} // namespace

QStringList RecordingFile::commandWords() const {
  QStringList words;
  for (const plrec::Text word : command.words)
    words += stringOf(word);
  return words;
}

Result<RecordingFile> readRecording(const QByteArray& bytes) {
  plrec::Decoder header(viewOf(bytes).substr(plrec::magic.size()));
  int version = 0;
  header(version);
  if (version > plrec::formatVersion)
    return Error{QString("the recording has format %1, from a later release of Passlens; this one "
                         "reads up to %2")
                     .arg(version)
                     .arg(plrec::formatVersion)};
  FileReader reader;
  QString damage;
  for (plrec::Text rest = header.rest(); !rest.empty() && damage.isEmpty();) {
    int tag = 0;
    int64_t checksum = 0;
    plrec::Text record;
    plrec::Decoder frame(rest);
    frame(tag, checksum, record);
    if (frame.hasFailed() || checksum != plrec::checksumOf(record) || !reader.take(tag, record))
      damage =
          "the recording is cut off or damaged at byte " + grouped(bytes.size() - std::ssize(rest));
    rest = frame.rest();
  }
  RecordingFile file = reader.finish(damage);
  if (file.compilations.empty())
    return Error{file.damage.isEmpty() ? "the recording has no IR"
                                       : file.damage + ", before any IR",
                 Fault::Ir};
  return file;
}

Result<QByteArray> unpacked(const plrec::Blob& blob) {
  using Compression = plrec::Blob::Compression;
  if (blob.compression == Compression::None)
    return QByteArrayView(blob.bytes).toByteArray();
  if (blob.size < 0 || blob.size > most::moduleBytes)
    return Error{"a step of the recording is over the limit of 2 GiB", Fault::Ir};
  QByteArray bytes(blob.size, Qt::Uninitialized);
  const llvm::ArrayRef packed(reinterpret_cast<const uint8_t*>(blob.bytes.data()),
                              blob.bytes.size());
  auto* into = reinterpret_cast<uint8_t*>(bytes.data());
  size_t size = bytes.size();
  if (llvm::Error error = blob.compression == Compression::Zlib
                              ? llvm::compression::zlib::decompress(packed, into, size)
                              : llvm::compression::zstd::decompress(packed, into, size))
    return Error{"a record in the recording is damaged: " +
                     QString::fromStdString(llvm::toString(std::move(error))),
                 Fault::Ir};
  bytes.truncate(static_cast<qsizetype>(size));
  return bytes;
}

} // namespace passlens
