#include "widgets/pipeline/pipeline_chooser.h"

namespace passlens {
namespace {

const char* const ownTitle = "custom";
const char* const givenTitle = "given";

} // namespace

PipelineChooser::PipelineChooser(RunSettings& settings) {
  setAccessibleName("Pipeline");
  setSizeAdjustPolicy(AdjustToContents);
  for (const QString& name : presetNames())
    offer(name, {.preset = name});
  connect(&settings, &RunSettings::pipelineChanged, this,
          [this, &settings] { showPipeline(settings.config().pipeline); });
  connect(this, &QComboBox::textActivated, this,
          [this, &settings](const QString& title) { settings.setPipeline(pipelines_[title]); });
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
