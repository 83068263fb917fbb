#include "core/client/analysis/test_search.h"

#include "core/client/analysis/bisection.h"
#include "core/os/process_group.h"
#include "core/os/system.h"

#include <QTemporaryDir>

namespace passlens {
namespace {

constexpr int cannotTell = 125;

Judgement unknownSince(const QString& reason, Fault fault = Fault::Engine) {
  return {.agreement = Agreement::Unknown, .reason = Error{reason, fault}};
}

} // namespace

Task<Judgement> TestSearch::test(std::shared_ptr<Session> session, StepIndex step) {
  const Result<QByteArray> ir = co_await session->ask(protocol::AskExport{step});
  if (!ir)
    co_return unknownSince(ir.error().message);
  const QTemporaryDir folder;
  QFile file(folder.filePath("step.mlir"));
  if (!folder.isValid() || !file.open(QIODevice::WriteOnly) || file.write(*ir) < 0 || !file.flush())
    co_return unknownSince("cannot write a file for the test: " + file.errorString());

  QPromise<bool> ended;
  os::ProcessGroup process;
  QTimer limit;
  limit.setSingleShot(true);
  QObject::connect(&limit, &QTimer::timeout, [&] { fulfil(ended, false); });
  QObject::connect(&process, &QProcess::finished, &limit, [&] { fulfil(ended, true); });
  process.setStandardInputFile(QProcess::nullDevice());
  process.setStandardOutputFile(folder.filePath("said"));
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.start(command_[0], command_.sliced(1) << file.fileName());
  if (!process.waitForStarted())
    co_return unknownSince(
        QString("cannot start the test '%1': %2").arg(command_[0], process.errorString()),
        Fault::Request);
  limit.start(session->limits().milliseconds());
  if (!co_await ended.future())
    co_return unknownSince(QString("the test took over %1 s").arg(session->limits().seconds));

  const bool hasCrashed = process.exitStatus() == QProcess::CrashExit;
  if (!hasCrashed && (process.exitCode() == 0 || process.exitCode() == cannotTell))
    co_return process.exitCode() == 0 ? Judgement{.agreement = Agreement::Agrees}
                                      : unknownSince("the test cannot tell");
  QFile said(folder.filePath("said"));
  const QString last =
      said.open(QIODevice::ReadOnly) && said.seek(std::max<qint64>(0, said.size() - 300))
          ? QString::fromUtf8(said.readAll()).trimmed().section('\n', -1)
          : "";
  co_return Judgement{
      .agreement = Agreement::Differs,
      .mismatch = Mismatch{
          .cause = (hasCrashed ? "the test ends with " + os::nameOfSignal(process.exitCode())
                               : QString("the test exits %1").arg(process.exitCode())) +
                   (last.isEmpty() ? "" : ": " + last)}};
}

Task<Judgement> TestSearch::testPass(StepIndex step) {
  const Judgement judgement = co_await test(session_, step);
  evidence_.judgements[step] = judgement;
  onProgress();
  co_return judgement;
}

Task<Verdict> TestSearch::findStep(std::vector<StepIndex> candidates) {
  Verdict verdict{.agreement = Agreement::Unknown, .test = command_};
  const Judgement input = co_await testPass({});
  if (input.mismatch || (input.reason && input.reason->fault == Fault::Request)) {
    verdict.reason = input.reason.value_or(
        Error{"it is bad before any pass: " + (input.mismatch ? input.mismatch->cause : ""),
              Fault::Engine});
    co_return verdict;
  }
  // Good may lie before the first index, and bad after the last, until the test has said so.
  Bisection search{
      .good = input.reason ? -1 : 0, .bad = static_cast<int>(candidates.size()), .mostUnknown = 64};
  if (input.reason)
    search.unknown.insert(0);
  while (const std::optional<int> index =
             search.nextToTry({static_cast<int>(candidates.size()) - 1})) {
    const Judgement judgement = co_await testPass(candidates[*index]);
    if (judgement.reason)
      search.unknown.insert(*index);
    else
      (judgement.mismatch ? search.bad : search.good) = *index;
  }
  const bool hasBad = search.bad < std::ssize(candidates);
  verdict.step = candidates[search.isSettled() && !hasBad ? search.good : search.good + 1];
  const Judgement& judgement = evidence_.judgements[verdict.step];
  if (search.isSettled()) {
    verdict.agreement = judgement.agreement;
    verdict.mismatch = judgement.mismatch;
    verdict.passDoubt = hasBad ? session_->steps()[verdict.step.value].doubts.pass : "";
  } else {
    verdict.reason = Error{(judgement.reason ? judgement.reason->message
                                             : "too many steps around it cannot be tested") +
                               (hasBad ? QString(", and the first that it finds bad is step %1")
                                             .arg(candidates[search.bad].value)
                                       : ""),
                           Fault::Engine};
  }
  co_return verdict;
}

Task<> TestSearch::findRewrite(Verdict& verdict) {
  if (verdict.agreement != Agreement::Differs || !session_->canEnter(verdict.step))
    co_return;
  if (session_->inputInfo().source.isExact && !session_->config().loading.mayRunCommand) {
    verdict.notes +=
        "To find the rewrite, the recorded command must be allowed to run again (--trust).";
    co_return;
  }
  const std::shared_ptr<Session> inside = session_->into(verdict.step);
  co_await inside->untilEnded();
  const QList<Rewrite>& rewrites = inside->rewrites().rewrites;
  Bisection search{.bad = static_cast<int>(rewrites.size()) + 1};
  std::optional<Error> obstacle = inside->refusal();
  while (const std::optional<int> index = search.nextToTry()) {
    const Judgement judgement = co_await test(inside, {*index});
    obstacle = judgement.reason ? judgement.reason : obstacle;
    if (judgement.reason)
      search.unknown.insert(*index);
    else
      (judgement.mismatch ? search.bad : search.good) = *index;
  }
  if (search.isSettled() && search.bad <= rewrites.size()) {
    verdict.rewrite = rewrites[search.bad - 1];
    verdict.culprit = verdict.rewrite->subject;
    verdict.culpritName = verdict.rewrite->opName;
  } else if (obstacle) {
    verdict.notes += "The rewrite is unknown: " + obstacle->message + '.';
  }
}

} // namespace passlens
