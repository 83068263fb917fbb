#pragma once

#include "core/model/execution/statistics.h"

#include <QJsonObject>

namespace passlens::cli {

/// Adds the fields `values` and `first_not_finite`.
void describe(QJsonObject& document, const QList<TensorStatistics>& tensors);
void printStatistics(const QList<TensorStatistics>& tensors);

} // namespace passlens::cli
