#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace passlens::test {

struct Outcome {
  /// -1 after a crash.
  int exitCode;
  QByteArray out;
  QByteArray err;

  QJsonValue json(const char* field) const { return QJsonDocument::fromJson(out)[field]; }
};

QString passlensPath();
Outcome runProgram(const QString& program, const QStringList& arguments,
                   const QByteArray& input = {});
Outcome runPasslens(const QStringList& arguments, const QByteArray& input = {});
Outcome runMlirOpt(const QStringList& arguments, const QByteArray& input = {});

/// Its first, or 0.
qint64 childOf(qint64 processId);

/// False for one that is gone, or only waits to be reaped.
bool isAlive(qint64 processId);

} // namespace passlens::test
