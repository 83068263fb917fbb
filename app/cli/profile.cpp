#include "app/cli/codegen.h"
#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/run_request.h"
#include "app/cli/subcommands.h"
#include "core/client/codegen/backend_jobs.h"
#include "core/model/common/words.h"

namespace passlens::cli {
namespace {

struct ProfileRequest : RunRequest {
  CodegenRequest codegen;
  bool showsMemory = false;
  bool showsRemarks = false;
};

QJsonObject jsonOfInputOp(const InputOp& op) {
  const int line = op.subject.source.line;
  return {{"op", op.name.isEmpty() ? QJsonValue() : op.name},
          {"line", line > 0 ? line : QJsonValue()}};
}

QJsonObject jsonOfProfile(const Profile& profile, const BufferList& buffers) {
  const Timing& timing = profile.timing;
  QJsonArray ops;
  for (const OpShare& entry : profile.ops) {
    QJsonObject op = jsonOfInputOp(entry.op);
    op["share"] = entry.share;
    ops += op;
  }
  QJsonArray memory;
  for (const BufferOp& buffer : buffers.ops) {
    QJsonObject entry = jsonOfInputOp(buffer.origin);
    entry["kind"] = buffer.kindName();
    entry["type"] = buffer.type;
    entry["bytes"] = buffer.bytes ? *buffer.bytes : QJsonValue();
    entry["in_loop"] = buffer.isInLoop;
    memory += entry;
  }
  QJsonArray remarks;
  for (const auto& [severity, subject, message, elsewhere] : timing.remarks)
    remarks += QJsonObject{{"line", subject.source ? subject.source.line : QJsonValue()},
                           {"message", message}};
  QJsonObject document{{"step", profile.step.value},
                       {"ops", ops},
                       {"buffers", memory},
                       {"buffers_step", buffers.step ? buffers.step->value : QJsonValue()},
                       {"remarks", remarks},
                       {"notes", QJsonArray::fromStringList(timing.notes)}};
  describe(document, timing);
  if (timing.failure)
    return document;
  document["opt_level"] = timing.options.optLevel;
  document["cpu"] = timing.options.cpu;
  document["unattributed"] = profile.unattributed;
  document["allocations"] = timing.allocations;
  document["peak_bytes"] = timing.peakBytes;
  return document;
}

QString lineCellOf(const InputOp& op) {
  return (op.subject.source ? QString::number(op.subject.source.line) : "").rightJustified(7) +
         "  ";
}

void printProfile(const Profile& profile, const QString& entry) {
  constexpr qsizetype mostRows = 20;
  Terminal out(stdout);
  out.write(QString("@%1 takes %2 at step %3.")
                .arg(entry, profile.timing.description(), QString::number(profile.step.value)),
            Style::Bold)
      .endLine();
  out.write(profile.buildText(), profile.timing.finishedLowering ? Style::Yellow : Style::Plain)
      .endLine();
  out.write(profile.memoryText()).endLine();
  if (!profile.ops.isEmpty())
    out.write("\n  share   line  op", Style::Bold).endLine();
  for (const auto& [op, share] : profile.ops.mid(0, mostRows))
    out.write(percent(share).rightJustified(7) + lineCellOf(op) + op.name).endLine();
  if (profile.unattributed > 0)
    out.write(percent(profile.unattributed).rightJustified(7) + lineCellOf({}) + "in no known op",
              Style::Faint)
        .endLine();
  if (profile.ops.size() > mostRows)
    out.write(counted(profile.ops.size() - mostRows, "more op") + "; --json has all.", Style::Faint)
        .endLine();
}

void printBuffers(const BufferList& buffers) {
  Terminal out(stdout);
  out.write('\n' + buffers.description(), Style::Bold).endLine();
  for (const BufferOp& buffer : buffers.ops)
    out.write(buffer.sizeText().rightJustified(11) + "  " + buffer.kindName().leftJustified(10) +
              lineCellOf(buffer.origin) + buffer.origin.name)
        .write("  " + buffer.type + (buffer.isInLoop ? ", in a loop" : ""), Style::Faint)
        .endLine();
}

int runProfile(ProfileRequest request) {
  const QJsonObject nothing{{"ms", QJsonValue()}, {"ops", QJsonArray()}};
  request.usualPipeline = "to-llvm";
  const auto setup = request.setup();
  const auto run = setup ? runToEnd(request) : setup.error();
  if (!run)
    return fail(request, run.error(), nothing);
  ProblemPrinter(*run, stderr).printMessagesOfSteps();
  const StepIndex step = run->last().index;
  const auto program =
      run->last().stopsRun()
          ? Error{QString("step %1 stopped the run, so there is nothing to time").arg(step.value),
                  static_cast<Fault>(run->exitCode())}
          : run->ask(protocol::AskProgram{step, setup->entry});
  if (!program)
    return fail(request, program.error(), nothing);
  const Result<BufferList> listed = waitFor(listBuffers(run->session, step));
  if (!listed)
    printNotes({"The buffers cannot be listed: " + listed.error().message + '.'});
  const BufferList buffers = listed ? *listed : BufferList();

  showProgress(QString("compiling and timing step %1").arg(step.value));
  const Profile profile = waitFor(profileStep(
      run->session, step, {*program, request.codegen.over(request.workspace)}, setup->inputs));
  showProgress({});
  printNotes(profile.timing.notes);
  if (!request.json && !profile.timing.failure)
    printProfile(profile, program->signature.entry);
  if (!request.json && request.showsMemory && listed)
    printBuffers(buffers);
  if (profile.timing.failure)
    return fail(request, *profile.timing.failure, jsonOfProfile(profile, buffers));
  if (request.json)
    printJson(jsonOfProfile(profile, buffers));
  else if (ProblemPrinter printer(*run, stdout); request.showsRemarks)
    for (const Problem& remark : problemsOf(profile.timing.remarks, step))
      printer.print(remark);
  return 0;
}

} // namespace

Action declareProfile(CLI::App& command) {
  const auto request = std::make_shared<ProfileRequest>();
  request->declareWithInputs(command);
  request->codegen.declare(command);
  command.add_flag("--memory", request->showsMemory, "List each allocation and copy");
  command.add_flag("--remarks", request->showsRemarks,
                   "List LLVM's remarks, such as why a loop was not vectorized");
  return {[request] { return runProfile(*request); }};
}

} // namespace passlens::cli
