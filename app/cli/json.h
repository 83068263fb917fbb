#pragma once

#include "app/cli/request.h"
#include "core/model/verdict.h"

#include <QJsonArray>
#include <QJsonObject>

namespace passlens::cli {

QJsonArray jsonOf(const QList<Finding>& findings);
QJsonObject jsonOf(const Reading& reading);
QJsonArray jsonOfSteps(const Session& session);

void printJson(const QJsonObject& document);

/// As `fail`, with the document that `--json` promises for every exit code but 2.
int fail(const Request& request, const Error& error, QJsonObject document = {});

/// Adds the worst element's `position`, `expected` and `observed`, and how many are `wrong`.
void describe(QJsonObject& object, const Mismatch& mismatch);
/// NaN and the infinities are strings.
QJsonValue jsonOfElement(const Tensor& tensor, qint64 index);
QJsonValue jsonOfShape(const Shape& shape);

} // namespace passlens::cli
