#pragma once

#include "app/cli/request.h"
#include "core/model/execution/verdict.h"

#include <QJsonArray>
#include <QJsonObject>

namespace passlens::cli {

QJsonArray jsonOf(const QList<Finding>& findings);
QJsonObject jsonOf(const InputInfo& inputInfo);
QJsonArray jsonOfSteps(const Session& session);

void printJson(const QJsonObject& document);

/// Reports an error, and also prints the document that `--json` promises for every exit code but 2.
int fail(const Request& request, const Error& error, QJsonObject document = {});

/// Adds the worst element's `position`, `expected` and `observed`, and how many are `wrong`.
void describe(QJsonObject& object, const Mismatch& mismatch);
/// Converts an element to JSON, where NaN and the infinities become strings.
QJsonValue jsonOfElement(const Tensor& tensor, qint64 index);
QJsonValue jsonOfShape(const Shape& shape);

} // namespace passlens::cli
