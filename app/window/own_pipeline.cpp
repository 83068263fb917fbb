#include "app/window/own_pipeline.h"

#include "app/window/settings.h"

namespace passlens {
namespace {

/// Returns whether the next launch may run the pipeline on any file. Consent holds for one file,
/// and a tool or plugin for one launch.
bool suitsAnyFile(const Pipeline& pipeline, const LoadOptions& options) {
  return pipeline.unsafePasses().isEmpty() && options.optTool.isEmpty() &&
         options.optFlags().isEmpty();
}

} // namespace

void rememberOwnPipeline(Workbench& workbench, PipelineEditor& editor, PipelineChooser& chooser) {
  const auto own = std::make_shared<std::optional<Pipeline>>();
  if (const auto stored = settings::ownPipeline()) {
    *own = stored->toRun();
    editor.setOwn(*stored);
    chooser.setOwn(**own);
    if (settings::usesOwnPipeline() && suitsAnyFile(**own, {}))
      workbench.settings().setPipeline(**own);
  }
  if (const auto baseline = settings::baseline(); baseline && suitsAnyFile(*baseline, {}))
    workbench.settings().setBaseline(*baseline);

  const auto storeUse = [&workbench, own] {
    if (*own && !workbench.hasWorkspacesPipelines() && !workbench.hasReproducersPipeline())
      settings::setUsesOwnPipeline(workbench.settings().config().pipeline == **own &&
                                   suitsAnyFile(**own, workbench.settings().config().loading));
  };
  QObject::connect(&workbench.settings(), &RunSettings::pipelineChanged, &chooser, storeUse);
  QObject::connect(&editor, &PipelineEditor::edited, &chooser,
                   [&chooser, own, storeUse](const EditedPipeline& edited) {
                     *own = edited.toRun();
                     chooser.setOwn(**own);
                     settings::setOwnPipeline(edited);
                     storeUse();
                   });
  QObject::connect(&workbench.settings(), &RunSettings::baselineChanged, &chooser, [&workbench] {
    if (!workbench.hasWorkspacesPipelines())
      settings::setBaseline(workbench.settings().baseline());
  });
}

} // namespace passlens
