#pragma once

#include <QStringList>
#include <rapidcheck.h>

// Choices inside a property. Unlike RapidCheck's own, they are even from its first case on.

namespace passlens::test {

/// Both ends included.
inline int drawBetween(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

template <class T>
T drawFrom(const QList<T>& choices) {
  return choices[drawBetween(0, choices.size() - 1)];
}

using Extents = QList<qint64>;

inline QString joined(const Extents& numbers, const char* separator) {
  QStringList texts;
  for (const qint64 number : numbers)
    texts += QString::number(number);
  return texts.join(separator);
}

inline QString tensorOf(const Extents& shape, const QString& element = "f32") {
  return "tensor<" + joined(shape, "x") + (shape.isEmpty() ? "" : "x") + element + '>';
}

} // namespace passlens::test
