#include "core/recorder/file/recording_output.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>

#include <csignal>
#include <fcntl.h>
#include <sstream>
#include <sys/mman.h>
#include <unistd.h>

namespace passlens {
namespace {

/// The slots of this thread. A thread that waits for others may run another pass meanwhile.
thread_local std::vector<plrec::WorkSlot*> slotsOfThread;
[[gnu::tls_model("initial-exec")]] thread_local plrec::WorkSlot* innermostSlot = nullptr;

std::array<struct sigaction, NSIG> compilersActions;

/// Notes the signal, and then lets the compiler end as it would have.
void noteCrash(int signal, siginfo_t* info, void* /*context*/) {
  if (innermostSlot)
    innermostSlot->signal = signal;
  sigaction(signal, &compilersActions[signal], nullptr);
  // A fault comes again by itself.
  if (info->si_code <= 0)
    raise(signal);
}

} // namespace

RecordingOutput* RecordingOutput::get() {
  static RecordingOutput* const output = []() -> RecordingOutput* {
    const char* path = std::getenv(plrec::pathVariable);
    const char* workPath = std::getenv(plrec::workPathVariable);
    if (!path || !workPath)
      return nullptr;
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    const int work = open(workPath, O_RDWR | O_CLOEXEC);
    void* slots =
        mmap(nullptr, sizeof(plrec::WorkSlots), PROT_READ | PROT_WRITE, MAP_SHARED, work, 0);
    close(work);
    return file < 0 || slots == MAP_FAILED
               ? nullptr
               : new RecordingOutput(file, *static_cast<plrec::WorkSlots*>(slots));
  }();
  return output;
}

RecordingOutput::RecordingOutput(int file, plrec::WorkSlots& slots) : file_(file), slots_(slots) {
  if (const char* wanted = std::getenv(plrec::wantedVariable)) {
    std::istringstream words(wanted);
    std::getline(words >> wanted_.first >> wanted_.last >> wanted_.instance >> std::ws,
                 wanted_.order);
  }
  struct sigaction action{};
  action.sa_sigaction = noteCrash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    sigaction(signal, &action, &compilersActions[signal]);
}

void RecordingOutput::append(const std::string& frame) const {
  // One call keeps the frames of several processes apart. A full disk leaves a file that is cut.
  [[maybe_unused]] const ssize_t written = ::write(file_, frame.data(), frame.size());
}

plrec::WorkSlot& RecordingOutput::takeSlot() {
  auto* slot =
      llvm::find_if(slots_, [](plrec::WorkSlot& one) { return one.isTaken.exchange(1) == 0; });
  innermostSlot = slotsOfThread.emplace_back(slot == slots_.end() ? &unseenSlot_ : slot);
  innermostSlot->signal = 0;
  innermostSlot->opName({});
  innermostSlot->lastError({});
  return *innermostSlot;
}

void RecordingOutput::releaseSlot(plrec::WorkSlot& slot) {
  llvm::erase(slotsOfThread, &slot);
  innermostSlot = slotsOfThread.empty() ? nullptr : slotsOfThread.back();
  slot.isTaken = 0;
}

plrec::Blob RecordStorage::compressed(llvm::StringRef bytes) {
  using Compression = plrec::Blob::Compression;
  namespace zstd = llvm::compression::zstd;
  namespace zlib = llvm::compression::zlib;
  const auto size = static_cast<int64_t>(bytes.size());
  llvm::SmallVector<uint8_t, 0> packed;
  if (zstd::isAvailable())
    zstd::compress(llvm::arrayRefFromStringRef(bytes), packed, zstd::DefaultCompression);
  else if (zlib::isAvailable())
    zlib::compress(llvm::arrayRefFromStringRef(bytes), packed, zlib::DefaultCompression);
  else
    return {Compression::None, size, keep(bytes)};
  return {zstd::isAvailable() ? Compression::Zstd : Compression::Zlib, size,
          keep(llvm::toStringRef(packed))};
}

} // namespace passlens
