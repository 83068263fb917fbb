#pragma once

#include "core/model/listing.h"
#include "core/model/text/references.h"

#include <memory>

namespace passlens {

inline std::string_view viewOf(const QByteArray& bytes) {
  return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

/// A listing with its indices. It is made once, off the window's thread, and shared by the views.
struct Page {
  explicit Page(Listing source)
      : listing(std::move(source)), ops(listing), references(viewOf(listing.text)) {}
  Q_DISABLE_COPY_MOVE(Page)

  const Listing listing;
  const OpFinder ops;
  const References references;
};

using PagePtr = std::shared_ptr<const Page>;

} // namespace passlens
