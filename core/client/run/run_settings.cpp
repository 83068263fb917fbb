#include "core/client/run/run_settings.h"

namespace passlens {

void RunSettings::replace(const RunConfig& config) {
  setTarget(config.target);
  const RunConfig old = std::exchange(config_, RunConfig(config));
  config_.fileName.clear();
  config_.source.clear();
  emit runNeeded();
  if (old.pipeline != config_.pipeline)
    emit pipelineChanged();
  if (old.loading != config_.loading)
    emit loadOptionsChanged();
  if (old.disabledPatterns != config_.disabledPatterns)
    emit disabledPatternsChanged();
}

void RunSettings::edit(const std::function<void(RunConfig&)>& change) {
  RunConfig config = config_;
  change(config);
  if (config == config_)
    return;
  config.enableSingleRewrites();
  replace(config);
}

void RunSettings::setPipeline(const Pipeline& pipeline) {
  edit([&](RunConfig& config) { config.pipeline = pipeline; });
}

void RunSettings::setLoadOptions(const LoadOptions& options) {
  edit([&](RunConfig& config) { config.loading = options; });
}

void RunSettings::setTarget(const TargetChoice& target) {
  if (std::exchange(config_.target, target) != target)
    emit targetChanged();
}

void RunSettings::disable(const DisabledPattern& disabled) {
  RunConfig config = config_;
  // Single rewrites in later steps are enabled again, since their ops will get other ids.
  config.disabledPatterns.removeIf([&](const DisabledPattern& other) {
    return other == disabled || other.step > disabled.step.value_or(StepIndex());
  });
  config.disabledPatterns += disabled;
  replace(config);
}

void RunSettings::enableAllPatterns() {
  replace(config_.withPipeline(config_.pipeline));
}

void RunSettings::setBaseline(const Pipeline& baseline) {
  if (std::exchange(baseline_, baseline) != baseline)
    emit baselineChanged();
}

void RunSettings::setBreakpoint(const Breakpoint& breakpoint) {
  if (std::exchange(breakpoint_, breakpoint) != breakpoint)
    emit breakpointChanged();
}

void RunSettings::setCodegen(const CodegenOptions& options) {
  if (std::exchange(codegen_, options) != options)
    emit codegenChanged();
}

} // namespace passlens
