#pragma once

#include <QByteArray>

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace passlens {

/// What a printed location is made of. The views point into the text that it was printed in.
struct LocationParts {
  /// Each place is written like `"net.py":12:8`, the innermost call first.
  std::vector<std::string_view> places;
  /// The names have no quotes.
  std::vector<std::string_view> names;

  /// Returns the parts that say most about where an op came from.
  const std::vector<std::string_view>& telling() const { return places.empty() ? names : places; }
  bool operator==(const LocationParts&) const = default;
};

/// The aliases that a text defines. It points into that text.
class AliasTable {
public:
  explicit AliasTable(std::string_view text);

  /// Appends the plain form of a line to `out`, and returns the inside of its last `loc(...)`.
  std::string_view appendPlain(QByteArray& out, std::string_view line) const;
  /// Returns the inside of the `loc(...)` that an alias stands for, or nothing.
  std::string_view locationOf(std::string_view alias) const;

private:
  std::unordered_map<std::string_view, QByteArray> aliases_;
  std::unordered_map<std::string_view, std::string_view> locations_;
};

using SharedAliases = std::shared_ptr<const AliasTable>;

/// MLIR text without what only depends on how it was printed: locations, comments and resources
/// are left out, and aliases are written in full. Every line keeps its number.
class PlainText {
public:
  /// A part of a larger text needs the aliases of that text.
  explicit PlainText(QByteArray printed, SharedAliases aliases = {});
  Q_DISABLE_COPY_MOVE(PlainText)

  const QByteArray& printed() const { return printed_; }
  const QByteArray& text() const { return text_; }
  /// Returns the last location on a line, which counts from 1.
  const LocationParts& locationOn(int line) const;

private:
  const LocationParts& partsOf(std::string_view location, int depth);

  QByteArray printed_;
  QByteArray text_;
  SharedAliases aliases_;
  std::unordered_map<std::string_view, LocationParts> parts_;
  std::vector<const LocationParts*> locations_;
};

} // namespace passlens
