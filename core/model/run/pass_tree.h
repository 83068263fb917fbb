#pragma once

#include "core/model/run/step.h"

#include <functional>

namespace passlens {

/// A step with the steps that its pass ran, or a group: a stage, or one pass on several ops.
struct PassNode {
  /// Only a step has an index, and only a group a title.
  std::optional<StepIndex> step;
  QString title;
  bool isStage = false;
  std::vector<PassNode> children;
};

std::vector<PassNode> passTreeOf(const Plan& plan);

enum class StepOrder { AsRun, ByGrowth, ByTime };

/// Returns the steps after step 0 whose effect is known, those that grew most or took longest
/// first.
QList<StepIndex> rankSteps(const QList<Step>& steps, StepOrder order,
                           const std::function<std::optional<StepEffect>(StepIndex)>& effectOf);

} // namespace passlens
