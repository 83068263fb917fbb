#include "core/os/backtrace.h"

#include <QRegularExpression>

#include <cxxabi.h>
#include <memory>

namespace passlens {

QString demangled(const QString& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(qPrintable(symbol), nullptr, nullptr, nullptr), std::free);
  return name ? QString(name.get()) : symbol;
}

QStringList readableBacktrace(const QStringList& rawFrames) {
  static const QRegularExpression form(R"(([^/]+)\((\w*)\+(0x[0-9a-f]+)\))");
  QStringList frames;
  for (const QString& raw : rawFrames) {
    const auto frame = form.match(raw);
    if (!frame.hasMatch())
      frames += raw;
    else if (frame.captured(2).isEmpty())
      frames += frame.captured(1) + '+' + frame.captured(3);
    else
      frames += demangled(frame.captured(2)) + " in " + frame.captured(1);
  }
  return frames;
}

} // namespace passlens
