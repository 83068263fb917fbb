#include "widgets/pipeline/pipeline_chooser.h"

namespace passlens {
namespace {

const char* const ownTitle = "custom";
const char* const givenTitle = "given";

} // namespace

PipelineChooser::PipelineChooser(RunSettings& settings, Named named)
    : settings_(settings), named_(std::move(named)) {
  setAccessibleName("Pipeline");
  setSizeAdjustPolicy(AdjustToContents);
  for (const QString& name : presetNames())
    offer(name, {.preset = name});
  listNamed();
  connect(&settings, &RunSettings::pipelineChanged, this,
          [this, &settings] { showPipeline(settings.config().pipeline); });
  connect(this, &QComboBox::textActivated, this,
          [this, &settings](const QString& title) { settings.setPipeline(pipelines_[title]); });
}

bool PipelineChooser::isReserved(const QString& name) {
  return name == ownTitle || name == givenTitle || presetNames().contains(name);
}

void PipelineChooser::listNamed() {
  const QMap<QString, Pipeline> named = named_();
  for (const QString& title : pipelines_.keys()) {
    if (!isReserved(title) && !named.contains(title)) {
      pipelines_.remove(title);
      removeItem(findText(title));
    }
  }
  for (const auto& [name, pipeline] : named.asKeyValueRange())
    offer(name, pipeline);
}

void PipelineChooser::showPopup() {
  showPipeline(settings_.config().pipeline);
  QComboBox::showPopup();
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
  listNamed();
  if (!pipeline.preset.isEmpty())
    return setCurrentText(pipeline.preset);
  if (const QString name = named_().key(pipeline); !name.isEmpty())
    return setCurrentText(name);
  const bool isOwn = pipelines_.contains(ownTitle) && pipelines_[ownTitle] == pipeline;
  if (!isOwn)
    offer(givenTitle, pipeline);
  setCurrentText(isOwn ? ownTitle : givenTitle);
}

} // namespace passlens
