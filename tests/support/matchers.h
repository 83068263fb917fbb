#pragma once

#include <QString>
#include <gmock/gmock.h>

// GoogleTest looks these names up.
// NOLINTBEGIN(readability-identifier-naming)
inline void PrintTo(const QString& text, std::ostream* out) {
  *out << '"' << text.toStdString() << '"';
}
inline void PrintTo(const QByteArray& text, std::ostream* out) {
  *out << '"' << text.toStdString() << '"';
}

MATCHER_P(Has, part, "") {
  return arg.contains(part);
}
// NOLINTEND(readability-identifier-naming)

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;
