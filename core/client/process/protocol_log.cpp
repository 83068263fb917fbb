#include "core/client/process/protocol_log.h"

#include "core/os/backtrace.h"

#include <QLoggingCategory>

namespace passlens {
namespace {

Q_LOGGING_CATEGORY(protocolLog, "passlens.protocol", QtWarningMsg)

/// Returns the message's type, with the step or the text that tells it from others of that type.
template <class Message>
QString gistOf(const Message& message) {
  QString gist = demangled(typeid(Message).name()).remove("passlens::").remove("protocol::");
  if constexpr (requires { message.step.value; })
    gist += QString(" of step %1").arg(message.step.value);
  else if constexpr (std::is_same_v<Message, Step>)
    gist += QString(" %1: %2").arg(message.index.value).arg(statusTextOf(message));
  else if constexpr (std::is_same_v<Message, protocol::Run>)
    gist += " of " + message.config.fileName + ": " + textOf(message.config.pipeline);
  else if constexpr (std::is_same_v<Message, Error>)
    gist += ": " + message.message;
  return gist;
}

template <class... Messages>
QString gistOf(const std::variant<Messages...>& message) {
  return std::visit([](const auto& alternative) { return gistOf(alternative); }, message);
}

} // namespace

void logMessage(qint64 engineProcess, const protocol::ToEngine& message) {
  qCDebug(protocolLog).noquote() << "to engine" << engineProcess << gistOf(message);
}

void logMessage(qint64 engineProcess, const protocol::FromEngine& message) {
  qCDebug(protocolLog).noquote() << "from engine" << engineProcess << gistOf(message);
}

void logEnd(qint64 engineProcess, const QString& how) {
  qCDebug(protocolLog).noquote() << "engine" << engineProcess << how;
}

} // namespace passlens
