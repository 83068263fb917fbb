// A file that MLIR cannot parse, as in a dialect that it does not know. It is one step of text, and
// no pass runs on it.

#include "core/engine/sources/text_source.h"
#include "core/model/common/size_limits.h"
#include "core/model/formats/other_formats.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

class ForeignSource final : public TextSource {
public:
  ForeignSource(SourceRequest& request, Input& input) : TextSource(request), input_(input) {}

  Result<> run() override {
    const bool wantsPasses = request().firstPlan.size() > 1;
    Step step{.status = wantsPasses || !input_.isForeign ? StepStatus::Failed : StepStatus::Ok,
              .diagnostics = input_.diagnostics};
    record(step, request().config.source,
           [](const Sketch& sketch, size_t op) { return sketch.ops[op].position; });
    for (Diagnostic& diagnostic : step.diagnostics)
      diagnostic.subject.op =
          toQList(passes().lineage().inputOpsAt({diagnostic.subject.source.line, 0}))
              .value(0, OpId::None);

    // A typo should not switch the pipeline off while it is being mended.
    if (input_.isForeign)
      announceForeign(step);
    else
      request().announce({.entersPasses = false, .parsesSteps = false, .failsToParse = true});
    request().send(step);
    return {};
  }

private:
  void announceForeign(const Step& step) {
    QStringList& unknown = request().info.unknownDialects;
    for (const OpCount& kind : step.opCounts)
      if (const QString dialect = kind.name.section('.', 0, 0);
          dialect != kind.name && !input_.context->getOrLoadDialect(dialect.toStdString()))
        unknown += dialect;
    unknown.removeDuplicates();

    request().announce(
        {.kind = "foreign", .runsPipeline = false, .entersPasses = false, .parsesSteps = false});
    request().send(protocol::Planned{{inputPass()}});
  }

  Input& input_;
};

} // namespace

OpenedSource openForeignText(SourceRequest& request) {
  const auto input = request.parse();
  if (!input)
    return input.error();
  const QByteArray& text = request.config.source;
  const bool isUnparsed = !(*input)->loaded.module && !isBinary(text) && !excessIn(viewOf(text)) &&
                          !sketchOf(viewOf(text).substr(0, 1 << 20)).ops.empty();
  return (*input)->isForeign || isUnparsed
             ? OpenedSource(std::make_unique<ForeignSource>(request, **input))
             : OpenedSource();
}

} // namespace passlens
