#pragma once

#include "core/model/ir/listing.h"
#include "core/model/text/common_keys.h"
#include "core/model/text/references.h"

#include <memory>
#include <optional>

namespace passlens {

inline std::string_view viewOf(const QByteArray& bytes) {
  return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

inline QString stringOf(std::string_view bytes) {
  return QString::fromUtf8(QByteArrayView(bytes));
}

/// A listing with its indices. It is made once, off the window's thread, and shared by the views.
struct Page {
  explicit Page(Listing source);
  Q_DISABLE_COPY_MOVE(Page)

  const Listing listing;
  const OpFinder ops;
  /// Lines have equal keys if they differ only in their names and comments.
  Keys lineKeys;
  const References references;

  /// Returns the references that a diff compares, which may be those of the plain text.
  const References& comparedReferences() const {
    return plainReferences_ ? *plainReferences_ : references;
  }

private:
  std::optional<References> plainReferences_;
};

/// Returns equal keys for equal tokens, and for any two names of one kind, symbols aside.
size_t keyOf(const Token& token);

using PagePtr = std::shared_ptr<const Page>;

} // namespace passlens
