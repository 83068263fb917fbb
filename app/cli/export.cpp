#include "app/cli/codegen.h"
#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "core/client/export/folder_export.h"
#include "core/model/common/words.h"

namespace passlens::cli {
namespace {

struct ExportRequest : Request {
  std::string format;
  std::string output = "-";
  std::string folder;
  bool withLocations = false;
  bool folds = false;
  bool groupsBySource = false;
  bool isOverview = false;
  std::string colour = "kind";
  std::optional<int> rewrite;
  CodegenRequest codegen;
  bool finishesLowering = false;

  ExportFormat chosenFormat() const {
    return formatNamed(QString::fromStdString(format))
        .value_or(formatOfFile(QString::fromStdString(output)));
  }
};

/// Returns what `--json` says of the export.
Result<QJsonObject> writeExport(const ExportRequest& request, const FinishedRun& run,
                                StepIndex step, const ExportOptions& options) {
  if (!request.folder.empty()) {
    const QString folder = QString::fromStdString(request.folder);
    const auto count = waitFor(exportAllSteps(run.session, options, folder, run.inputs));
    if (!count)
      return count.error();
    Terminal(stderr)
        .write(QString("Wrote %1 to %2.").arg(counted(*count, "step"), folder))
        .endLine();
    return QJsonObject{{"folder", folder}, {"files", *count}};
  }

  if (request.json && request.output == "-") {
    EngineWorker layouts;
    const auto text = waitFor(exportedBytes(run.session, step, options, layouts));
    return text ? Result<QJsonObject>({{"text", QString::fromUtf8(*text)}}) : text.error();
  }
  const QString path = QString::fromStdString(request.output);
  const auto written = waitFor(exportStep(run.session, step, options, path));
  return written ? Result<QJsonObject>({{"output", path}}) : written.error();
}

ExportOptions optionsFor(const ExportRequest& request, const RunConfig& config) {
  return {request.chosenFormat(),
          request.withLocations,
          {.folding = request.folds || request.groupsBySource || request.isOverview
                          ? Folding::Usual
                          : Folding::AllOpen,
           .groupsBySource = request.groupsBySource,
           .layers = request.isOverview ? Layers::Grouped : Layers::Spread,
           .showsGhosts = request.colour == "change"},
          {.colouring = request.colour == "change"    ? Colouring::Change
                        : request.colour == "dialect" ? Colouring::Dialect
                                                      : Colouring::Kind},
          config.target,
          [](const QString& warning) {
            Terminal(stderr).write("warning: ", Style::Yellow).write(warning).endLine();
          },
          std::nullopt,
          request.codegen.over(request.workspace),
          request.finishesLowering};
}

Result<QJsonObject> writeRewrite(const ExportRequest& request, const FinishedRun& run,
                                 const ExportOptions& options) {
  const auto inside = enterLastStep(run);
  if (!inside)
    return inside.error();
  const int count =
      inside->session ? static_cast<int>(inside->session->rewrites().rewrites.size()) : 0;
  if (!inside->session || *request.rewrite > count)
    return Error{
        QString("step %1 has %2").arg(run.last().index.value).arg(counted(count, "rewrite"))};
  // Whatever the pass does after its last rewrite counts as part of that one.
  const bool isLast = *request.rewrite == count && count > 0 && !run.last().stopsRun();
  return writeExport(request, *inside, {*request.rewrite + (isLast ? 1 : 0)}, options);
}

int runExport(ExportRequest request) {
  const ExportFormat format = request.chosenFormat();
  if ((format == ExportFormat::Bytecode || format == ExportFormat::Png) && request.json &&
      request.output == "-" && request.folder.empty())
    return fail(Error{infoOf(format).name + QString(" cannot go into JSON; name a file with -o")});
  if (format == ExportFormat::Html && !request.folder.empty())
    return fail(Error{"one html page holds all steps; name its file with -o, in place of --all"});
  if (format == ExportFormat::Test && !request.folder.empty())
    return fail(Error{"a lit test is of one step; choose it with --at, in place of --all"});
  if (format == ExportFormat::Llvm || isCompiled(format))
    request.usualPipeline = "to-llvm";
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error());
  ProblemPrinter(*run, stderr).printMessagesOfSteps();

  if (const QString& doubt = run->last().doubts.ir; !doubt.isEmpty())
    printNotes({sentence(doubt)});
  Result<QJsonObject> document = QJsonObject();
  const ExportOptions options = optionsFor(request, run->config());
  // Text that does not parse can be drawn, but must not pass for a result.
  const bool isUnparsedCopy = run->session->inputInfo().source.failsToParse && !isGraph(format) &&
                              format != ExportFormat::Html;
  if (request.rewrite)
    document = writeRewrite(request, *run, options);
  else if ((run->last().hasIr && !isUnparsedCopy) || format == ExportFormat::Html ||
           format == ExportFormat::Test || (!request.folder.empty() && run->last().index.value > 0))
    document = writeExport(request, *run, run->last().index, options);
  if (!document)
    return fail(request, document.error(), {{"steps", jsonOfSteps(*run->session)}});
  if (request.json) {
    if (document->isEmpty())
      document->insert("error", QString("step %1 has no IR").arg(run->last().index.value));
    document->insert("format", infoOf(format).name);
    document->insert("steps", jsonOfSteps(*run->session));
    printJson(*document);
  }
  return run->exitCode();
}

} // namespace

Action declareExport(CLI::App& command) {
  const auto request = std::make_shared<ExportRequest>();
  request->declareAll(command);
  std::vector<std::string> formats;
  for (const FormatInfo& info : allFormats())
    formats.emplace_back(info.name);
  command
      .add_option("--format", request->format, "The default follows the extension of -o, else mlir")
      ->type_name("F")
      ->check(CLI::IsMember(formats));
  CLI::Option* output =
      Request::noteIn(request->filesWritten, command.add_option("-o,--output", request->output,
                                                                "The default is standard output"))
          ->type_name("OUT");
  command.add_option("--all", request->folder, "Write every step, each to a file")
      ->type_name("FOLDER")
      ->excludes(output);
  command.add_option("--rewrite", request->rewrite, "The IR after the K-th rewrite of the step")
      ->type_name("K")
      ->check(CLI::Range(0, INT_MAX).description(""))
      ->excludes("--all");
  command.add_flag("--debuginfo", request->withLocations, "Print locations too");
  request->codegen.declare(command);
  command.add_flag("--finish-lowering", request->finishesLowering,
                   "For LLVM IR or assembly, let Passlens lower what the pipeline has left");
  command.add_flag("--fold", request->folds, "In a graph, fold bodies as the window does");
  command.add_flag("--overview", request->isOverview,
                   "In a graph, fold repeated layers and named scopes");
  command.add_flag("--group-by-source", request->groupsBySource,
                   "In a graph, draw what came from one op of the file as one node");
  command
      .add_option("--colour,--color", request->colour,
                  "In a graph, colour by kind of op, by dialect or by the step's change")
      ->type_name("BY")
      ->check(CLI::IsMember({"kind", "dialect", "change"}));
  return {[request] { return runExport(*request); },
          [request] { return request->chosenFormat() == ExportFormat::Png; }};
}

} // namespace passlens::cli
