#include "app/cli/codegen.h"
#include "app/cli/json.h"
#include "app/cli/problem_printer.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/client/codegen/backend_jobs.h"
#include "core/model/common/words.h"
#include "core/render/figure_drawing.h"

namespace passlens::cli {
namespace {

struct ExplainRequest : Request {
  int line = 0;
  std::string stage;
  std::string output;
  CodegenRequest codegen;
};

QJsonObject jsonOfLevelUsage(const LevelUsage& usage) {
  const auto lineOf = [](Subject subject) {
    return subject.source ? subject.source.line : QJsonValue();
  };
  QJsonArray headroom;
  for (const auto& [measure, opName, subject] : usage.headroom)
    headroom += QJsonObject{{"limit", measure.limit},
                            {"maximum", measure.maximum},
                            {"quantity", measure.quantity},
                            {"value", *measure.value},
                            {"op", opName},
                            {"line", lineOf(subject)}};
  QJsonArray needs;
  for (const Need& need : usage.needs) {
    QJsonArray ops;
    for (const Need::User& user : need.users)
      ops += QJsonObject{{"op", user.opName}, {"count", user.count}, {"line", lineOf(user.first)}};
    needs += QJsonObject{{"any_of", QJsonArray::fromStringList(need.names)},
                         {"met", need.isMetBy(usage.target)},
                         {"ops", ops}};
  }
  return {{"headroom", headroom}, {"needs", needs}};
}

QJsonObject jsonOfFigure(const Figure& figure) {
  QJsonArray text;
  for (const Paragraph& paragraph : figure.paragraphs())
    text += paragraph.text;
  QJsonArray formulas;
  for (const Cell* cell : figure.pointableCells())
    formulas += cell->formula;
  return {{"stage", figure.stage},
          {"title", figure.title},
          {"step", figure.step.value},
          {"text", text},
          {"elements", formulas}};
}

void printFigure(const Figure& figure) {
  constexpr std::array styles{Style::Plain, Style::Bold, Style::Plain, Style::Green, Style::Red};
  Terminal out(stdout);
  out.write(figure.title, Style::Blue)
      .write(QString("  step %1").arg(figure.step.value), Style::Faint)
      .endLine();
  for (const Paragraph& paragraph : figure.paragraphs())
    out.write("  " + QString(paragraph.text).replace('\n', "\n  "),
              styles[static_cast<size_t>(paragraph.role)])
        .endLine();
  if (const Cell* cell = figure.richestCell())
    out.write("  For one element: " + cell->formula).endLine();
  out.endLine();
}

/// Returns what LLVM has said of the loops of an op, if the last step is all in the LLVM dialect.
QList<Figure> remarksOnLine(const ExplainRequest& request, const FinishedRun& run) {
  if (run.last().countOf("llvm.func") == 0)
    return {};
  const auto code =
      waitFor(compileStep(run.session, run.last().index, request.codegen.over(request.workspace)));
  if (!code)
    printNotes({"LLVM's remarks are missing: " + code.error().message + '.'});
  Figure figure{"codegen", "LLVM's remarks", run.last().index};
  for (const Diagnostic& remark : code ? code->remarks : QList<Diagnostic>())
    if (remark.subject.source.line == request.line)
      figure.say(sentence(remark.message));
  return figure.blocks.isEmpty() ? QList<Figure>() : QList{figure};
}

Result<QList<Figure>> figuresOfLine(const ExplainRequest& request, const FinishedRun& run) {
  const StepIndex last = run.session->lastStepWithIr().value_or(StepIndex());
  const auto history = run.ask(protocol::AskHistory{last, {.source = {request.line, 0}}});
  if (!history)
    return history.error();
  if (history->relatives.isEmpty())
    return run.noOpOn(request.line);
  // Loops are plainest before their bodies are approximated.
  const auto lowered = findStep(run.session->plan(), "lowering");
  auto figures =
      run.ask(protocol::AskFigures{last, *history, lowered ? std::min(*lowered, last) : last,
                                   run.session->plan(), run.config().target});
  if (figures && !request.stage.empty())
    figures->removeIf(
        [&](const Figure& figure) { return figure.stage.toStdString() != request.stage; });
  if (figures && request.stage == "codegen")
    *figures += remarksOnLine(request, run);
  if (figures && figures->isEmpty())
    return Error{QString("there is no %1picture of the op on line %2")
                     .arg(request.stage.empty() ? "" : QString::fromStdString(request.stage) + ' ')
                     .arg(request.line),
                 run.exitCode() == 0 ? Fault::Request : static_cast<Fault>(run.exitCode())};
  return figures;
}

int runExplain(ExplainRequest request) {
  if (request.json && request.output == "-")
    return fail(Error{"the picture and the JSON cannot both go to standard output"});
  if (request.line == 0 && request.at == "last")
    request.at = "input";
  if (request.stage == "codegen")
    request.usualPipeline = "to-llvm";
  QJsonObject document{{"figures", QJsonArray()}};
  const auto run = runToEnd(request);
  if (!run)
    return fail(request, run.error(), document);
  ProblemPrinter(*run, stderr).printMessagesOfSteps();
  Result<QList<Figure>> figures;
  if (request.line > 0) {
    figures = figuresOfLine(request, *run);
  } else if (const auto usage =
                 run->ask(protocol::AskLevelUsage{run->last().index, run->config().target})) {
    figures = QList{figureOf(*usage)};
    document = jsonOfLevelUsage(*usage);
  } else {
    figures = usage.error();
  }
  if (!figures)
    return fail(request,
                {figures.error().message,
                 std::max(figures.error().fault, static_cast<Fault>(run->exitCode()))},
                document);

  const Figure& fittest = figures->at(fittestFigure(*figures, {}, {}, OpId::None));
  if (!request.output.empty())
    if (auto written = writeFile(QString::fromStdString(request.output),
                                 svgOf(fittest, lightTheme, fittest.richestCell()));
        !written)
      return fail(written.error());
  QJsonArray array;
  for (const Figure& figure : *figures)
    array += jsonOfFigure(figure);
  document["figures"] = array;
  if (request.json)
    printJson(document);
  else if (request.output.empty())
    std::ranges::for_each(*figures, printFigure);
  return run->exitCode();
}

} // namespace

Action declareExplain(CLI::App& command) {
  const auto request = std::make_shared<ExplainRequest>();
  request->declareAll(command);
  CLI::Option* line =
      command
          .add_option("--line", request->line,
                      "The op on a line of the file; without it, the model's headroom and needs")
          ->type_name("N")
          ->check(CLI::Range(1, INT_MAX).description(""));
  command.add_option("--stage", request->stage, "Only the pictures of one stage")
      ->type_name("S")
      ->check(CLI::IsMember(
          {"validation", "decomposition", "pad-folding", "lowering", "approximation", "codegen"}))
      ->needs(line);
  request->codegen.declare(command);
  Request::noteIn(request->filesWritten,
                  command.add_option("-o,--output", request->output, "Draw the picture"))
      ->type_name("OUT.svg");
  return {[request] { return runExplain(*request); }};
}

} // namespace passlens::cli
