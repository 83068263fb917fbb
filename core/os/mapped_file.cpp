#include "core/os/mapped_file.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

namespace passlens {
namespace {

/// Entries are never freed or changed, so a signal handler can walk them. Addresses are not reused.
struct Mapping {
  const char* start;
  qsizetype size;
  std::weak_ptr<const MappedFile> file;
  const Mapping* earlier;
};
std::atomic<const Mapping*> latestMapping = nullptr;

const Mapping* mappingAround(const void* address) {
  const Mapping* mapping = latestMapping;
  while (mapping && (address < mapping->start || address >= mapping->start + mapping->size))
    mapping = mapping->earlier;
  return mapping;
}

void* mapZeros(const void* start, qsizetype size) {
  return mmap(const_cast<void*>(start), size, PROT_READ,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (start ? MAP_FIXED : 0), -1, 0);
}

void onBusError(int signal, siginfo_t* cause, void* /*context*/) {
  if (const Mapping* mapping = mappingAround(cause->si_addr))
    mapZeros(mapping->start, mapping->size);
  else
    std::signal(signal, SIG_DFL);
}

} // namespace

Result<std::shared_ptr<const MappedFile>> MappedFile::copyOf(const QString& path) {
  QFile original(path);
  if (!original.open(QIODevice::ReadOnly))
    return Error{original.errorString()};
  const std::shared_ptr<MappedFile> mapped(new MappedFile);
  const int copy = memfd_create("passlens-input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (copy < 0 || !mapped->file_.open(copy, QIODevice::ReadOnly, QFile::AutoCloseHandle))
    return Error{qt_error_string()};
  const FileVersion before = FileVersion::of(original.handle()).value_or(FileVersion());
  qint64 left = before.size;
  for (ssize_t count = 1; left > 0 && count > 0; left -= count)
    if (count = sendfile(copy, original.handle(), nullptr, left); count < 0)
      return Error{qt_error_string()};
  // A file that only grew during the copy, such as a log, is still valid up to the old size.
  if (const auto after = FileVersion::of(original.handle());
      left > 0 || !after || (after != before && after->size <= before.size))
    return Error{"another program was writing to it"};
  if (fcntl(copy, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE) != 0)
    return Error{qt_error_string()};
  return map(mapped);
}

Result<std::shared_ptr<const MappedFile>> MappedFile::open(const QString& path) {
  const std::shared_ptr<MappedFile> mapped(new MappedFile);
  mapped->file_.setFileName(path);
  if (!mapped->file_.open(QIODevice::ReadOnly))
    return Error{mapped->file_.errorString()};
  return map(mapped);
}

Result<std::shared_ptr<const MappedFile>>
MappedFile::map(const std::shared_ptr<MappedFile>& mapped) {
  mapped->version_ = FileVersion::of(mapped->file_.handle()).value_or(FileVersion());
  // QFile::map puts no zero byte after the data, which MLIR's parser needs.
  const qsizetype size = mapped->version_.size;
  void* start = mapZeros(nullptr, size + 1);
  if (start == MAP_FAILED || mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED,
                                  mapped->file_.handle(), 0) == MAP_FAILED)
    return Error{qt_error_string()};
  mapped->start_ = static_cast<char*>(start);
  mapped->size_ = size;
  auto* entry = new Mapping{mapped->start_, size, mapped, latestMapping};
  while (!latestMapping.compare_exchange_weak(entry->earlier, entry)) {
  }
  return {mapped};
}

std::shared_ptr<const MappedFile> MappedFile::behind(const QByteArray& bytes) {
  const Mapping* mapping = mappingAround(bytes.constData());
  return mapping && mapping->size == bytes.size() ? mapping->file.lock() : nullptr;
}

void MappedFile::surviveTruncation() {
  struct sigaction action{};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
}

MappedFile::~MappedFile() {
  if (start_)
    mapZeros(start_, size_);
}

QString MappedFile::sharedPath() const {
  return QString("/proc/%1/fd/%2").arg(getpid()).arg(file_.handle());
}

void MappedFile::releasePages() const {
  madvise(start_, size_, MADV_DONTNEED);
}

} // namespace passlens
