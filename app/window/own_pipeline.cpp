#include "app/window/own_pipeline.h"

#include "app/window/settings.h"

namespace passlens {
namespace {

/// Whether the next launch can run it on whatever file is opened. Consent is for one file, and a
/// tool or plugin for one launch.
bool suitsAnyFile(const Pipeline& pipeline, const LoadOptions& options) {
  return pipeline.outreach().isEmpty() && options.optTool.isEmpty() && options.optFlags().isEmpty();
}

} // namespace

void rememberOwnPipeline(Workbench& workbench, PipelineEditor& editor, PipelineChooser& chooser) {
  const auto own = std::make_shared<std::optional<Pipeline>>();
  if (const auto stored = settings::ownPipeline()) {
    *own = stored->toRun();
    editor.setOwn(*stored);
    chooser.setOwn(**own);
    if (settings::usesOwnPipeline() && suitsAnyFile(**own, {}))
      workbench.setPipeline(**own);
  }
  if (const auto baseline = settings::baseline(); baseline && suitsAnyFile(*baseline, {}))
    workbench.setBaseline(*baseline);

  const auto storeUse = [&workbench, own] {
    if (*own && !workbench.hasWorkspacesPipelines() && !workbench.hasReproducersPipeline())
      settings::setUsesOwnPipeline(workbench.pipeline() == **own &&
                                   suitsAnyFile(**own, workbench.loadOptions()));
  };
  QObject::connect(&workbench, &Workbench::pipelineChanged, &chooser, storeUse);
  QObject::connect(&editor, &PipelineEditor::edited, &chooser,
                   [&chooser, own, storeUse](const EditedPipeline& edited) {
                     *own = edited.toRun();
                     chooser.setOwn(**own);
                     settings::setOwnPipeline(edited);
                     storeUse();
                   });
  QObject::connect(&workbench, &Workbench::baselineChanged, &chooser, [&workbench] {
    if (!workbench.hasWorkspacesPipelines())
      settings::setBaseline(workbench.baseline());
  });
}

} // namespace passlens
