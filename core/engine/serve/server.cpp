#include "core/engine/serve/server.h"

#include "core/engine/diagnose/accuracy.h"
#include "core/engine/engine.h"
#include "core/engine/execute/execute.h"
#include "core/engine/serve/catalog.h"
#include "core/engine/serve/crash_report.h"
#include "core/engine/serve/printed_output.h"
#include "core/engine/serve/sandbox.h"
#include "core/engine/serve/supervisor.h"
#include "core/layout/scene_maker.h"
#include "core/protocol/codec.h"
#include "core/protocol/frames.h"
#include "core/protocol/process.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/thread.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace passlens {
namespace {

/// Any thread may send, and one at a time receive.
class Connection {
public:
  explicit Connection(int socket) : socket_(socket) {}

  void send(const protocol::FromEngine& message) {
    const protocol::Frame frame = protocol::encode(message);
    std::unique_lock<std::mutex>{newsMutex_}.unlock();
    const std::scoped_lock lock(mutex_);
    protocol::writeFrame(socket_, frame);
  }

  /// When the client has gone, nobody wants the work in hand, nor waits for it to be freed.
  protocol::ToEngine receive() {
    const auto frame = protocol::readFrame(socket_);
    auto message = frame ? protocol::decodeToEngine(*frame) : std::nullopt;
    if (!message)
      _exit(frame ? EXIT_FAILURE : EXIT_SUCCESS);
    // A question follows the news that it is about. This makes that an order between the threads.
    const std::scoped_lock lock(newsMutex_);
    return std::move(*message);
  }

  bool hasMessageWaiting() const {
    pollfd readable{socket_, POLLIN, 0};
    return poll(&readable, 1, 0) > 0;
  }

private:
  int socket_;
  std::mutex mutex_;
  std::mutex newsMutex_;
};

void addPrintedOutput(protocol::FromEngine& message) {
  if (auto* step = std::get_if<Step>(&message))
    step->printed += takePrintedOutput();
  // LLVM prints what is wrong with an option's value, and returns no message.
  if (auto* ended = std::get_if<protocol::RunEnded>(&message); ended && ended->refusal)
    if (const QString said = takePrintedOutput().section('\n', 0, 0).section(": ", 1);
        !said.isEmpty())
      ended->refusal->message += ": " + said;
}

void serveRun(Connection& connection, protocol::Run request) {
  Engine engine(std::move(request));
  const std::jthread answering([&] {
    prepareThreadForCrash(protocol::crashedAnswering);
    const Asker client{[&](double share) { connection.send(protocol::Progress{share}); },
                       [&] { return connection.hasMessageWaiting(); }};
    while (true)
      if (const auto message = connection.receive();
          std::holds_alternative<protocol::Question>(message))
        connection.send(engine.answer(std::get<protocol::Question>(message), client));
  });
  engine.run([&](protocol::FromEngine message) {
    addPrintedOutput(message);
    connection.send(message);
    // Showing step 0 is more urgent than making the next. On Linux this is for one thread, and its
    // heirs.
    if (const auto* step = std::get_if<Step>(&message); step && step->index.value == 0)
      setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
  });
}

void serveAccuracy(Connection& connection, AccuracyMeter& meter, const AccuracyRequest& request) {
  const auto accuracy =
      meter.measure(request, [&](double share) { connection.send(protocol::Progress{share}); });
  connection.send(accuracy ? protocol::Answer(*accuracy) : accuracy.error());
}

Execution serveExecution(mlir::MLIRContext& context, const protocol::Execute& job, int socket,
                         int crashReport) {
  // Before compiling: a global's constructor runs early, and assembly can include a file.
  if (auto entered = job.isSandboxed ? enterSandbox(socket, crashReport) : Result<>(); !entered)
    return {.failure = entered.error()};
  // Lowered loops often take a little of the stack in each round, and give none back.
  constexpr unsigned stackBytes = 1U << 30;
  Execution execution;
  llvm::thread(std::optional(stackBytes), [&] {
    prepareThreadForCrash(protocol::crashedRunning);
    execution = execute(context, job.program, job.inputs, job.probes);
  }).join();
  execution.printed = takePrintedOutput();
  return execution;
}

} // namespace

void serve(int socket, int crashReport) {
  continueUnderSupervisor(socket);
  // The client learns of this process's end from the socket, which no tool may therefore inherit.
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  reportCrashesTo(crashReport);
  prepareThreadForCrash(protocol::crashedRunning);
  Connection connection(socket);
  connection.send(protocol::Hello{protocol::version, LLVM_VERSION_STRING});
  SceneMaker scenes;
  std::unique_ptr<mlir::MLIRContext> executing;
  std::optional<AccuracyMeter> meter;
  while (true) {
    protocol::ToEngine job = connection.receive();
    if (auto* run = std::get_if<protocol::Run>(&job))
      serveRun(connection, std::move(*run));
    else if (const auto* list = std::get_if<protocol::ListPasses>(&job))
      connection.send(listPasses(list->options));
    else if (const auto* layout = std::get_if<protocol::LayOut>(&job))
      connection.send(scenes.make(layout->graph, layout->choices, layout->isCoarse));
    else if (std::holds_alternative<protocol::PrepareToExecute>(job))
      executing = makeExecutionContext();
    else if (const auto* execute = std::get_if<protocol::Execute>(&job); execute && executing)
      connection.send(serveExecution(*executing, *execute, socket, crashReport));
    else if (const auto* request = std::get_if<AccuracyRequest>(&job))
      serveAccuracy(connection, meter ? *meter : meter.emplace(), *request);
  }
}

} // namespace passlens
