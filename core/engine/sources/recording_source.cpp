// This source reads its steps from a file that `passlens record` wrote.

#include "core/engine/recording/recorded_rewrites.h"
#include "core/engine/sources/step_source.h"
#include "core/model/common/words.h"
#include "core/model/formats/other_formats.h"
#include "core/model/pipeline/shell_words.h"
#include "core/model/text/page.h"
#include "core/os/record_command.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryFile>

namespace passlens {
namespace {

/// Finds the file that most ops name, and the line there of each op of the input.
void findCode(const RecordedIr& input, const QString& folder, InputInfo& info) {
  const auto fileOf = [](const RecordedIr::Op& op) {
    return op.stored->places.empty()
               ? llvm::StringRef()
               : llvm::StringRef(op.stored->places[0]).drop_front().rsplit("\":").first;
  };
  std::map<llvm::StringRef, int> uses;
  for (const RecordedIr::Op& op : input.ops())
    uses[fileOf(op)] += fileOf(op).empty() ? 0 : 1;
  const llvm::StringRef file =
      std::ranges::max_element(uses, {}, &decltype(uses)::value_type::second)->first;
  if (file.empty())
    return;
  info.codeFile = QDir(folder).filePath(toQString(file));
  info.codeLines.resize(input.text().count('\n') + 1);
  for (const RecordedIr::Op& op : input.ops())
    if (fileOf(op) == file && op.line > 0 && op.line < info.codeLines.size())
      info.codeLines[op.line] = stringOf(op.stored->places[0]).section(':', -2, -2).toInt();
}

class RecordingSource final : public StepSource {
public:
  RecordingSource(SourceRequest& request, RecordingFile file)
      : request_(request), file_(std::move(file)) {}

  Result<> run() override;
  const StepStore& passes() const override { return *passes_; }
  const StepStore& steps() const override { return rewrites_ ? *rewrites_ : passes(); }
  StepIndex latestPassAt(StepIndex step) const override {
    return rewrites_ ? request_.run.into->previous() : step;
  }
  QList<Rewrite> tries() const override {
    return rewrites_ ? rewrites_->tries() : QList<Rewrite>();
  }
  std::optional<Error> obstacle() const override {
    return rewrites_ ? rewrites_->obstacle() : std::nullopt;
  }
  Result<QList<Rewrite>> refusalsOf(OpId op, StepIndex pass) const override {
    if (!compilation().start.hasHooks)
      return Error{"this compiler's recorder does not see the outcomes of patterns"};
    if (pass.value > std::ssize(compilation().passes))
      return Error{"no pass follows this step"};
    return refusalsIn(compilation().passes[pass.value - 1], op, *passes_);
  }

private:
  const RecordedCompilation& compilation() const { return file_.compilations[part_]; }
  void describeInput();
  Result<> enter(StepIndex step);
  Result<RecordedPass> rerun(const QString& wanted);

  SourceRequest& request_;
  RecordingFile file_;
  size_t part_ = 0;
  std::optional<RecordedSteps> passes_;
  /// The recordings of other runs of the command. The first may have given the list of rewrites.
  std::array<QByteArray, 2> reruns_;
  std::optional<RecordedRewrites> rewrites_;
};

void RecordingSource::describeInput() {
  InputInfo& info = request_.info;
  info.mlirVersion = stringOf(compilation().start.mlirVersion);
  info.compiler = QFileInfo(file_.commandWords().value(0)).fileName();
  info.command = joinedForShell(file_.commandWords());
  info.commandFolder = stringOf(file_.command.folder);
  if (!compilation().start.hasHooks)
    info.lack = QString("The compiler was built without the rewrite hooks, so ops are followed by "
                        "their locations alone, and ") +
                (compilation().start.hasTries
                     ? "the recording has the tries of patterns, but not their outcomes or reasons."
                     : "the recording has no patterns.");
  for (const RecordedCompilation& one :
       std::span(file_.compilations)
           .first(file_.compilations.size() > 1 ? file_.compilations.size() : 0)) {
    RecordedIr input;
    InputInfo code;
    if (input.replace({&one.start.input, 1}))
      findCode(input, {}, code);
    info.parts += (code.codeFile.isEmpty() ? "" : QFileInfo(code.codeFile).fileName() + ", ") +
                  counted(std::ssize(one.passes), "step");
  }
  if (RecordedIr input; input.replace({&compilation().start.input, 1}))
    findCode(input, info.commandFolder, info);
}

Result<> RecordingSource::run() {
  const int part = std::max(request_.config.loading.part, 1);
  part_ = std::min<size_t>(part, file_.compilations.size()) - 1;
  describeInput();
  request_.announce({.kind = request_.run.into ? "rewrites" : "recording",
                     .runsPipeline = false,
                     .bringsPasses = true,
                     .entersPasses = !request_.run.into && compilation().start.hasTries,
                     .parsesSteps = false,
                     .hasRewriteSteps = request_.run.into.has_value(),
                     .isExact = true});
  if (part > std::ssize(file_.compilations))
    return Error{QString("there is no part %1: the recording has %2")
                     .arg(part)
                     .arg(counted(std::ssize(file_.compilations), "compilation"))};
  Plan plan{inputPass()};
  for (const RecordedPass& pass : compilation().passes)
    plan += pass.pass;
  const auto last = findStep(plan, request_.run.until);
  if (!last)
    return last.error();
  plan.resize(last->value + 1);
  for (PassSpec& pass : plan)
    pass.parent = pass.parent > last->value ? std::nullopt : pass.parent;
  request_.send(protocol::Planned{plan});
  passes_.emplace(file_, compilation());
  const StepIndex end =
      request_.run.into ? request_.run.into->previous() : request_.run.stopAfter.value_or(*last);
  for (StepIndex index; index <= std::min(end, *last); index = index.next()) {
    const Step step = passes_->addStep();
    request_.send(step);
    if (step.stopsRun())
      return {};
  }
  return request_.run.into ? enter(*request_.run.into) : Result<>();
}

Result<> RecordingSource::enter(StepIndex step) {
  RecordedPass pass = compilation().passes[step.value - 1];
  // Without hooks, only another run can find out which tries changed the IR.
  const bool findsOutcomes =
      !compilation().start.hasHooks && request_.config.loading.mayRunCommand && !pass.runs.empty();
  if (findsOutcomes) {
    const Result<RecordedPass> again = rerun("0 0 - " + stringOf(pass.runs[0].order));
    if (!again || again->runs.size() != pass.runs.size())
      return again ? Error{"the compiler ran other passes when it was run again", Fault::Engine}
                   : again.error();
    std::swap(reruns_[0], reruns_[1]);
    for (auto [run, other] : llvm::zip_equal(pass.runs, again->runs))
      std::tie(run.rewrites, run.tallies) = std::tie(other.rewrites, other.tallies);
  }
  Result<RewriteList> list =
      rewrites_.emplace(*passes_, step, pass, std::bind_front(&RecordingSource::rerun, this))
          .list(compilation().start.hasHooks || findsOutcomes);
  if (!list)
    return list.error();
  if (!compilation().start.hasHooks)
    list->caveat =
        findsOutcomes
            ? "These are the tries after which the IR was different, in another run of the command."
            : "Which patterns applied is unknown, until the command may run again.";
  request_.send(*list);
  return {};
}

Result<RecordedPass> RecordingSource::rerun(const QString& wanted) {
  if (!request_.config.loading.mayRunCommand)
    return Error{"the IR after one rewrite takes another run of the recorded command, which needs "
                 "your consent (--trust): " +
                 request_.info.command};
  QTemporaryFile output;
  if (!output.open())
    return Error{"cannot write a temporary file: " + output.errorString(), Fault::Engine};
  const auto ran =
      os::recordCommand({file_.commandWords(), request_.info.commandFolder, wanted}, output);
  if (!ran)
    return ran.error();
  output.seek(0);
  const Result<RecordingFile> again = readRecording(reruns_[1] = output.readAll());
  const auto textOf = [](const RecordedCompilation& one) {
    RecordedIr input;
    return input.replace({&one.start.input, 1}) ? input.text() : QByteArray();
  };
  const QByteArray input = textOf(compilation());
  const auto index = static_cast<size_t>(request_.run.into->value - 1);
  const auto afterOf = [](const plrec::PassRun& run) {
    const auto ir = unpack<plrec::Ir>(run.after);
    return ir ? std::string(ir->text) : std::string();
  };
  for (const RecordedCompilation& other :
       again ? std::span(again->compilations) : std::span<const RecordedCompilation>())
    if (index < other.passes.size() && textOf(other) == input &&
        std::ranges::equal(other.passes[index].runs, compilation().passes[index].runs, {}, afterOf,
                           afterOf))
      return other.passes[index];
  return Error{"the command did something else when it was run again: the compiler, or a file that "
               "it reads, has changed",
               Fault::Engine};
}

} // namespace

OpenedSource openRecording(SourceRequest& request) {
  if (!isRecording(request.config.source))
    return {};
  Result<RecordingFile> file = readRecording(request.config.source);
  return file ? OpenedSource(std::make_unique<RecordingSource>(request, std::move(*file)))
              : file.error();
}

} // namespace passlens
