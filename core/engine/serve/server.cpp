#include "core/engine/serve/server.h"

#include "core/engine/codegen/codegen.h"
#include "core/engine/engine.h"
#include "core/engine/execute/execute.h"
#include "core/engine/load/context.h"
#include "core/engine/math/math.h"
#include "core/engine/serve/catalog.h"
#include "core/engine/serve/crash_report.h"
#include "core/engine/serve/printed_output.h"
#include "core/os/engine/crash_handler.h"
#include "core/os/engine/hosting.h"
#include "core/os/engine/sandbox.h"
#include "core/os/engine/supervisor.h"
#include "core/os/engine_launch.h"
#include "core/os/system.h"
#include "core/protocol/codec.h"
#include "core/render/layout/scene_maker.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/thread.h>

#include <poll.h>
#include <thread>
#include <unistd.h>

namespace passlens {
namespace {

/// The socket to the client. Any thread may send, but only one at a time may receive.
class Connection {
public:
  explicit Connection(int socket) : socket_(socket) {}

  void send(const protocol::FromEngine& message) {
    const protocol::Frame frame = protocol::encode(message);
    std::unique_lock<std::mutex>{newsMutex_}.unlock();
    const std::scoped_lock lock(mutex_);
    protocol::writeFrame(socket_, frame);
  }

  /// Waits for a message. If the client has gone, it exits the process without cleaning up.
  protocol::ToEngine receive() {
    const auto frame = protocol::readFrame(socket_);
    auto message = frame ? protocol::decodeToEngine(*frame) : std::nullopt;
    if (!message)
      _exit(frame ? EXIT_FAILURE : EXIT_SUCCESS);
    // A query follows the message that it is about. The lock orders the two threads the same way.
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
  Engine engine(std::move(request), [&](protocol::FromEngine message) {
    addPrintedOutput(message);
    connection.send(message);
    // Showing step 0 is more urgent than making the next.
    if (const auto* step = std::get_if<Step>(&message); step && step->index.value == 0)
      os::lowerThreadPriority();
  });
  const std::jthread answering([&] {
    os::prepareThreadForCrash(os::crashedAnswering);
    const Requester client{[&](double share) { connection.send(protocol::Progress{share}); },
                           [&] { return connection.hasMessageWaiting(); }};
    while (true)
      if (const auto message = connection.receive();
          std::holds_alternative<protocol::Question>(message))
        connection.send(engine.answer(std::get<protocol::Question>(message), client));
  });
  engine.run();
}

void serveAccuracy(Connection& connection, AccuracyMeter& meter, const AccuracyRequest& request) {
  const auto accuracy =
      meter.measure(request, [&](double share) { connection.send(protocol::Progress{share}); });
  connection.send(accuracy ? protocol::Answer(*accuracy) : accuracy.error());
}

mlir::MLIRContext& executionContext() {
  static const std::unique_ptr<mlir::MLIRContext> context = makeExecutionContext();
  return *context;
}

/// The sandbox precedes compiling: a global's constructor runs early, and assembly can read files.
/// The client gives an engine either only sandboxed jobs, or none.
Result<> enterSandboxOnce(bool isSandboxed, int socket, int crashReport) {
  static const Result<> entered = isSandboxed ? os::enterSandbox(socket, crashReport) : Result<>();
  return entered;
}

/// Does a job that compiles or runs the user's code. Returns nullopt for a job of another kind.
std::optional<protocol::Answer> serveCode(const protocol::ToEngine& message, Connection& connection,
                                          int socket, int crashReport) {
  const auto contained = [&](bool isSandboxed, const auto& work) -> protocol::Answer {
    mlir::MLIRContext& context = executionContext();
    if (const Result<> entered = enterSandboxOnce(isSandboxed, socket, crashReport); !entered)
      return entered.error();
    // The stack is large, since lowered loops often allocate on it in each iteration and never
    // free.
    constexpr unsigned stackBytes = 1U << 30;
    protocol::Answer answer;
    llvm::thread(std::optional(stackBytes), [&] {
      os::prepareThreadForCrash(os::crashedRunning);
      auto result = work(context);
      answer = result ? protocol::Answer(std::move(*result)) : result.error();
    }).join();
    return answer;
  };
  if (const auto* job = std::get_if<protocol::Execute>(&message))
    return contained(job->isSandboxed, [&](mlir::MLIRContext& context) {
      Execution execution = execute(context, job->program, job->inputs, job->probes, job->runner,
                                    [&] { connection.send(protocol::Progress{}); });
      execution.printed = takePrintedOutput();
      return Result<Execution>(std::move(execution));
    });
  if (const auto* job = std::get_if<protocol::FindUnlowered>(&message))
    return contained(job->isSandboxed,
                     [&](mlir::MLIRContext& context) { return findUnlowered(context, *job); });
  if (const auto* job = std::get_if<protocol::Compile>(&message))
    return contained(job->isSandboxed,
                     [&](mlir::MLIRContext& context) { return compileToListings(context, *job); });
  if (const auto* job = std::get_if<protocol::Benchmark>(&message))
    return contained(job->isSandboxed, [&](mlir::MLIRContext& context) {
      return Result<QList<Timing>>(runBenchmark(context, *job));
    });
  return std::nullopt;
}

/// Moves into the user's tool if the job has one that can be the engine.
void moveIntoTool(const protocol::ToEngine& job, int socket, int crashReport) {
  const auto* run = std::get_if<protocol::Run>(&job);
  const auto* list = std::get_if<protocol::ListPasses>(&job);
  const QString tool = run ? run->config.loading.optTool : list ? list->options.optTool : "";
  if (tool.isEmpty() || isHosted())
    return;
  const protocol::Frame frame = protocol::encode(job);
  os::continueInside(tool, {socket, crashReport, QByteArrayList{frame.bytes} + frame.attachments});
}

[[noreturn]] void serveJobs(int socket, int crashReport, std::optional<protocol::ToEngine> first) {
  reportFailuresTo(crashReport);
  os::prepareThreadForCrash(os::crashedRunning);
  Connection connection(socket);
  if (!first)
    connection.send(protocol::Hello{protocol::version, LLVM_VERSION_STRING});
  SceneMaker scenes;
  std::optional<AccuracyMeter> meter;
  while (true) {
    protocol::ToEngine job = first ? *std::exchange(first, {}) : connection.receive();
    moveIntoTool(job, socket, crashReport);
    if (auto* run = std::get_if<protocol::Run>(&job))
      serveRun(connection, std::move(*run));
    else if (const auto* list = std::get_if<protocol::ListPasses>(&job))
      connection.send(protocol::Answer(listPasses(list->options)));
    else if (const auto* layout = std::get_if<protocol::LayOut>(&job))
      connection.send(
          protocol::Answer(scenes.make(layout->graph, layout->choices, layout->isCoarse)));
    else if (std::holds_alternative<protocol::PrepareToExecute>(job))
      executionContext();
    else if (auto answer = serveCode(job, connection, socket, crashReport))
      connection.send(std::move(*answer));
    else if (const auto* request = std::get_if<AccuracyRequest>(&job))
      serveAccuracy(connection, meter ? *meter : meter.emplace(), *request);
  }
}

} // namespace

void serve(int socket, int crashReport) {
  os::continueUnderSupervisor(socket);
  serveJobs(socket, crashReport, std::nullopt);
}

int serveInsideTool(const mlir::DialectRegistry& dialects) {
  const std::optional<os::Handover> handover = os::takeHandover();
  if (!handover)
    return os::noHandoverExit;
  useDialectsOfHost(dialects);
  serveJobs(handover->socket, handover->crashReport,
            protocol::decodeToEngine(
                {.bytes = handover->job[0], .attachments = handover->job.sliced(1)}));
}

} // namespace passlens
