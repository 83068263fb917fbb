#pragma once

#include "app/cli/request.h"
#include "core/client/executor.h"
#include "core/model/tensor/comparison.h"

#include <QJsonValue>

namespace passlens::cli {

/// What `run`, `blame` and `reduce` share.
struct RunRequest : Request {
  std::string entry;
  std::vector<std::string> inputs;
  std::string preset = "random";
  quint64 seed = 0;
  Tolerance tolerance;

  void declareWithInputs(CLI::App& command);
  void declareTolerance(CLI::App& command);
  /// Reads the files.
  Result<RunSetup> setup() const;
};

/// NaN and the infinities are strings.
QJsonValue jsonOfElement(const Tensor& tensor, qint64 index);
QJsonValue jsonOfShape(const Shape& shape);

} // namespace passlens::cli
