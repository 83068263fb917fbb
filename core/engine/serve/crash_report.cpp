#include "core/engine/serve/crash_report.h"

#include "core/model/common/ids.h"
#include "core/os/engine/crash_handler.h"
#include "core/os/engine_launch.h"
#include "core/recorder/op_tracker.h"
#include "core/recorder/thread_activity.h"

#include <cstdio>
#include <new>
#include <unistd.h>

namespace passlens {
namespace {

/// This function must not allocate, since the crashed thread may hold the allocator's lock.
void writeWorkLine(int descriptor, const Stall& stall, Subject subject) {
  const Attempt& attempt = stall.attempt;
  const llvm::StringRef op = attempt.opName ? attempt.opName->getStringRef() : "";
  std::array<char, 2048> line{};
  const int length = std::snprintf(
      line.data(), line.size(), "%s%lld\t%d\t%d\t%d\t%d\t%d\t%.*s\t%.*s\n", os::workLine,
      static_cast<long long>(stall.tries), stall.isUnderWay, static_cast<int>(attempt.kind),
      static_cast<int>(subject.op), subject.source.line, subject.source.column,
      std::min<int>(op.size(), 200), op.begin(), std::min<int>(attempt.debugName.size(), 1500),
      attempt.debugName.begin());
  std::ignore = write(descriptor, line.data(), length);
}

[[noreturn]] void exitOutOfMemory() {
  _exit(os::outOfMemoryExit);
}

} // namespace

void reportFailuresTo(int descriptor) {
  os::reportCrashesTo(descriptor, [descriptor](std::optional<std::thread::id> crashed) {
    const std::optional<Stall> stall = crashed ? stallOf(*crashed) : findStall();
    if (!stall)
      return;
    // The op goes in a second line, since finding it takes a lock that the crashed thread may hold.
    writeWorkLine(descriptor, *stall, {});
    const auto [op, source] = OpTracker::subjectByAddress(stall->attempt.op, *stall->thread);
    writeWorkLine(descriptor, *stall, {op, {source.first, source.second}});
  });
  std::set_new_handler(exitOutOfMemory);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { exitOutOfMemory(); });
}

} // namespace passlens
