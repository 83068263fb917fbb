#include "widgets/pipeline/pipeline_chooser.h"

namespace passlens {
namespace {

const char* const ownTitle = "custom";
const char* const givenTitle = "given";

} // namespace

PipelineChooser::PipelineChooser(Workbench& workbench) {
  setAccessibleName("Pipeline");
  setSizeAdjustPolicy(AdjustToContents);
  for (const QString& name : presetNames())
    offer(name, {.preset = name});
  connect(&workbench, &Workbench::pipelineChanged, this,
          [this, &workbench] { showPipeline(workbench.pipeline()); });
  connect(this, &QComboBox::textActivated, this,
          [this, &workbench](const QString& title) { workbench.setPipeline(pipelines_[title]); });
}

void PipelineChooser::setOwn(const Pipeline& pipeline) {
  offer(ownTitle, pipeline);
}

void PipelineChooser::offer(const QString& title, const Pipeline& pipeline) {
  if (!pipelines_.contains(title))
    addItem(title);
  pipelines_[title] = pipeline;
}

void PipelineChooser::showPipeline(const Pipeline& pipeline) {
  if (!pipeline.preset.isEmpty())
    return setCurrentText(pipeline.preset);
  const bool isOwn = pipelines_.contains(ownTitle) && pipelines_[ownTitle] == pipeline;
  if (!isOwn)
    offer(givenTitle, pipeline);
  setCurrentText(isOwn ? ownTitle : givenTitle);
}

} // namespace passlens
