#include "widgets/pipeline/pipeline_chooser.h"

namespace passlens {

PipelineChooser::PipelineChooser(Workbench& workbench) {
  setAccessibleName("Pipeline");
  setSizeAdjustPolicy(AdjustToContents);
  addItems(presetNames());
  connect(&workbench, &Workbench::pipelineChanged, this,
          [this, &workbench] { showPipeline(workbench.pipeline()); });
  connect(this, &QComboBox::activated, this, [this, &workbench](int index) {
    workbench.setPipeline(index < presetNames().size() ? Pipeline{.preset = itemText(index)}
                                                       : custom_);
  });
}

void PipelineChooser::showPipeline(const Pipeline& pipeline) {
  if (!pipeline.preset.isEmpty())
    return setCurrentText(pipeline.preset);
  custom_ = pipeline;
  if (count() == presetNames().size())
    addItem("custom");
  setCurrentIndex(count() - 1);
}

} // namespace passlens
