#include "core/model/pipeline/opt_script.h"

#include "core/model/common/size_limits.h"
#include "core/model/common/words.h"

#include <QRegularExpression>

namespace passlens {
namespace {

/// Whether a flag of MlirOptMain or of LLVM's command line must have a value.
bool needsValue(const QString& flag) {
  static const QRegularExpression valued(QRegularExpression::anchoredPattern(
      "o|p|pass-pipeline|debug-only|irdl-file|load-(dialect|pass)-plugin|emit-bytecode-version|"
      "log-actions-to|log-mlir-actions-filter|profile-actions-to|remark-(format|policy)|"
      "remarks-(filter(-analyse|-failed|-missed|-passed)?|output-file)|"
      "mlir-(debug-counter|diagnostic-verbosity-level|generate-reproducer|output-format|"
      ".*-if-larger|.*-display|pass-pipeline-crash-reproducer|print-ir-(after|before|tree-dir))"));
  return valued.match(flag).hasMatch();
}

bool isGeneralOption(const QString& flag) {
  static const QRegularExpression general(QRegularExpression::anchoredPattern(
      "mlir-.*|allow-unregistered-dialect|color|debug|dump-pass-pipeline|emit-bytecode|"
      "elide-resource-data-from-bytecode|help|list-passes|no-implicit-module|output-split-marker|"
      "run-reproducer|show-dialects|split-input-file|stats|version|"
      "verify-(diagnostics|each|roundtrip)"));
  return needsValue(flag) || general.match(flag).hasMatch();
}

/// The parsed arguments of one call of a program like mlir-opt.
struct Invocation {
  OptCommand command;
  QString input;
  QString output;
};

Result<Invocation> invocationOf(const QStringList& words) {
  static const QRegularExpression flagForm("^--?([^=]+)(?:=(.*))?$",
                                           QRegularExpression::DotMatchesEverythingOption);
  Invocation invocation;
  for (qsizetype at = 0; at < words.size(); ++at) {
    const QString& word = words[at];
    const auto flag = flagForm.match(word);
    if (!flag.hasMatch()) {
      if (!std::exchange(invocation.input, word).isEmpty())
        return Error{QString("'%1' is neither a flag nor the input, and may stand for passes")
                         .arg(word == "%s" ? words.value(at - 1) : word)};
      continue;
    }
    const QString name = flag.captured(1);
    const QString value =
        needsValue(name) && !flag.hasCaptured(2) ? words.value(++at) : flag.captured(2);
    const bool isPipeline = name == "pass-pipeline" || name == "p";
    if (name == "o") {
      invocation.output = value;
    } else if (isGeneralOption(name) && !isPipeline) {
      invocation.command.ignoredFlags += word;
    } else if (const auto parsed = parsePipeline(isPipeline ? value : name + '{' + value + '}')) {
      if (!parsed->preset.isEmpty())
        return Error{QString("mlir-opt has no pipeline named '%1'").arg(value)};
      invocation.command.pipeline.passes += parsed->passes;
    } else {
      return Error{QString("cannot read '%1': %2").arg(word, parsed.error().message)};
    }
  }
  return invocation;
}

Result<OptCommand> joined(Result<OptCommand> earlier, const OptCommand& later) {
  if (!earlier)
    return earlier;
  earlier->pipeline.passes += later.pipeline.passes;
  earlier->ignoredFlags += later.ignoredFlags;
  if (earlier->pipeline.passes.size() > most::passes)
    return Error{"the pipeline is over the limit of " + grouped(most::passes) + " passes"};
  return earlier;
}

} // namespace

qsizetype OptScript::toolIn(const QStringList& words) const {
  // A bare `opt` is LLVM's tool, and does not match.
  static const QRegularExpression optTool(R"(\w[-_]?opt(-\d+)?(\.exe)?\}?$)");
  // The words before the tool are a prompt, or programs such as `not`, `env` and `gdb`.
  for (qsizetype at = 0; at < words.size(); ++at) {
    const QString& word = words[at];
    if (word.startsWith('-') && word != "--crash" && word != "--args")
      break;
    if (!word.contains('=') &&
        (word.contains(optTool) ||
         (!ownTool_.isEmpty() && word.section('/', -1) == ownTool_.section('/', -1))))
      return at;
  }
  return -1;
}

Result<OptCommand> OptScript::contentOf(const QString& file) const {
  if (files_.contains(file))
    return files_[file];
  if (inputName_.isEmpty() || file == inputName_)
    return OptCommand();
  return Error{file.isEmpty() ? QString("its passes are not given this file")
                              : QString("its passes are given '%1', not this file").arg(file)};
}

std::optional<OptScript::Outcome> OptScript::read(const ShellPipe& pipe) {
  std::optional<Outcome> outcome;
  std::optional<Result<OptCommand>> piped;
  bool isSequel = false;
  const auto inputFrom = [&](const QString& file) {
    isSequel |= files_.contains(file);
    return piped && (file.isEmpty() || file == "-") ? *piped : contentOf(file);
  };
  for (const ShellCommand& command : pipe) {
    const QString program = command.words.value(0);
    QString output = command.output;
    if (const qsizetype tool = toolIn(command.words); tool >= 0) {
      const auto invocation = invocationOf(command.words.sliced(tool + 1));
      piped = invocation
                  ? joined(inputFrom(command.input.isEmpty() ? invocation->input : command.input),
                           invocation->command)
                  : invocation.error();
      if (!invocation || !invocation->command.pipeline.passes.isEmpty())
        outcome = {*piped, isSequel};
      if (invocation && !invocation->output.isEmpty())
        output = invocation->output;
    } else if ((program == "cat" || program == "tee") && command.words.size() <= 2) {
      piped = inputFrom(program == "cat" && command.input.isEmpty() ? command.words.value(1)
                                                                    : command.input);
      if (program == "tee")
        output = command.words.value(1);
    } else {
      // Whatever made a pasted command's input, the open file takes its place.
      const bool followsPasses =
          outcome || std::ranges::any_of(command.words,
                                         [&](const auto& word) { return files_.contains(word); });
      piped = inputName_.isEmpty() && !followsPasses
                  ? Result<OptCommand>()
                  : Error{QString("its IR goes through %1, which is no MLIR pass").arg(program)};
      if (const qsizetype flag = command.words.indexOf("-o"); flag >= 0)
        output = command.words.value(flag + 1);
    }
    if (!output.isEmpty() && output != "-" &&
        (!*piped || !(*piped)->pipeline.passes.isEmpty() || !inputName_.isEmpty()))
      files_[output] = *piped;
  }
  return outcome;
}

} // namespace passlens
