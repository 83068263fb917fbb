#pragma once

#include "app/cli/request.h"

#include <QJsonArray>
#include <QJsonObject>

namespace passlens::cli {

QJsonArray jsonOf(const QList<Finding>& findings);
QJsonObject jsonOf(const Reading& reading);
QJsonArray jsonOfSteps(const Session& session);

void printJson(const QJsonObject& document);

/// As `fail`, with the document that `--json` promises for every exit code but 2.
int fail(const Request& request, const Error& error, QJsonObject document = {});

} // namespace passlens::cli
