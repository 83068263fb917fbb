#pragma once

#include "core/client/process/engine_limits.h"
#include "core/model/codegen/machine_code.h"
#include "core/model/run/breakpoint.h"
#include "core/model/run/run_config.h"

#include <QObject>

namespace passlens {

/// What the user has chosen in the window for the next run.
class RunSettings : public QObject {
  Q_OBJECT

public:
  /// The config has no file name or source, since the document holds those.
  const RunConfig& config() const { return config_; }
  /// Asks for a run, even if nothing has changed.
  void replace(const RunConfig& config);

  void setPipeline(const Pipeline& pipeline);
  void setLoadOptions(const LoadOptions& options);
  /// A new target needs no new run of the passes.
  void setTarget(const TargetChoice& target);
  /// A single rewrite stays off until the text, the pipeline or an earlier step changes.
  void disable(const DisabledPattern& disabled);
  void enableAllPatterns();

  /// New limits apply from the next run on.
  const Limits& limits() const { return limits_; }
  void setLimits(const Limits& limits) { limits_ = limits; }
  /// Returns the pipeline that the config's pipeline is compared with.
  const Pipeline& baseline() const { return baseline_; }
  void setBaseline(const Pipeline& baseline);
  const Breakpoint& breakpoint() const { return breakpoint_; }
  void setBreakpoint(const Breakpoint& breakpoint);
  const CodegenOptions& codegen() const { return codegen_; }
  void setCodegen(const CodegenOptions& options);

signals:
  void runNeeded();
  void pipelineChanged();
  void loadOptionsChanged();
  void targetChanged();
  void disabledPatternsChanged();
  void baselineChanged();
  void breakpointChanged();
  void codegenChanged();

private:
  /// Asks for a run if `change` makes a difference. Ops may get other ids in that run.
  void edit(const std::function<void(RunConfig&)>& change);

  RunConfig config_;
  Limits limits_;
  Pipeline baseline_ = config_.pipeline;
  Breakpoint breakpoint_;
  CodegenOptions codegen_;
};

} // namespace passlens
