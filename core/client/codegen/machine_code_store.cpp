#include "core/client/codegen/machine_code_store.h"

#include "core/client/codegen/backend_jobs.h"

namespace passlens {

Task<Result<StepIndex>> lastStepToCompile(std::shared_ptr<Session> session) {
  // A view must not hear of an outcome from within its own request.
  co_await delay(0);
  co_await session->untilEnded();
  if (session->refusal())
    co_return *session->refusal();
  if (!session->steps().isEmpty() && session->steps().last().stopsRun())
    co_return Error{QString("step %1 stopped the run").arg(session->steps().size() - 1), Fault::Ir};
  if (session->steps().size() < session->plan().size())
    co_return Error{"the run was stopped before its last pass"};
  co_return session->steps().last().index;
}

MachineCodeStore::MachineCodeStore(Timeline& passes, const RunSettings& settings)
    : passes_(passes), settings_(settings) {
  connect(&passes, &Timeline::restarted, this, &MachineCodeStore::forget);
  connect(&settings, &RunSettings::codegenChanged, this, &MachineCodeStore::forget);
  connect(&passes, &Timeline::startedOver, this, [this] {
    latest_.reset();
    earlierInstructions_.reset();
  });
}

void MachineCodeStore::forget() {
  compiling_.cancel();
  code_.reset();
  unlowered_.clear();
  passes_.setBackendProblems({});
  emit changed();
  emit busyChanged();
}

void MachineCodeStore::request() {
  if (code_ || isBusy())
    return;
  compiling_.start(compile(), [this](const Result<MachineCode>& code) { take(code); });
  emit busyChanged();
}

void MachineCodeStore::cancel() {
  if (!isBusy())
    return;
  compiling_.cancel();
  take(Error{"compiling was stopped; F5 starts it again"});
}

Task<Result<MachineCode>> MachineCodeStore::compile() {
  const std::shared_ptr<Session> session = passes_.session();
  const Result<StepIndex> last = co_await lastStepToCompile(session);
  if (!last)
    co_return last.error();
  const Result<MachineCode> code = co_await compileStep(session, *last, settings_.codegen());
  if (code ? code->finishedLowering : code.error().fault != Fault::Request)
    if (const auto ops = co_await listUnlowered(session, *last))
      unlowered_ = *ops;
  protocol::AskInputOps question;
  for (const Diagnostic& remark : code ? code->remarks : QList<Diagnostic>())
    question.places += remark.subject.source;
  const Result<QList<InputOp>> ops = co_await session->ask(question);
  opsOfRemarks_ = ops ? *ops : QList<InputOp>();
  co_return code;
}

void MachineCodeStore::take(const Result<MachineCode>& code) {
  code_ = code;
  const StepIndex last = passes_.lastReachable();
  QList<Problem> problems;
  // A pipeline that has not begun on the LLVM dialect is not meant to leave no other op.
  const QList<OpCount> counts = passes_.steps().value(last.value).opCounts;
  const bool isMeantForLlvm =
      std::ranges::any_of(counts, [](const OpCount& op) { return op.name.startsWith("llvm."); });
  for (const UnloweredOp& op : unlowered_)
    if (isMeantForLlvm || op.name.startsWith("tosa."))
      problems += {.step = last,
                   .severity = Severity::Warning,
                   .subject = op.subject,
                   .opName = op.name,
                   .message = "was never lowered; " + op.remedy(),
                   .isOfBackend = true};
  if (code) {
    for (qsizetype index = 0; Problem remark : problemsOf(code->remarks, last)) {
      remark.opName = opsOfRemarks_.value(index++).name;
      problems += remark;
    }
    const size_t hash = qHash(code->listingOf(BackendStage::Assembly).text);
    if (latest_ && latest_->first != hash)
      earlierInstructions_ = latest_->second;
    latest_ = {hash, code->instructions};
  }
  passes_.setBackendProblems(problems);
  emit changed();
  emit busyChanged();
}

} // namespace passlens
