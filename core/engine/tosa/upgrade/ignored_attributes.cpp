#include "core/engine/tosa/upgrade/ignored_attributes.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/upgrade/tosa_names.h"

#include <llvm/ADT/StringExtras.h>

// MLIR 22 keeps an unknown attribute in `{...}` as a discardable one, so the module shows it. One
// in
// `<{...}>` is dropped by the parser, and only the text shows it.

namespace passlens {
namespace {

Diagnostic ignoredAttributeError(llvm::StringRef op, llvm::StringRef attribute, Position place) {
  return {Severity::Error,
          {.source = place},
          QString("'%1' op %2").arg(toQString(op), describeStrayAttribute(attribute))};
}

/// Scans valid MLIR text for properties that the parser dropped. It skips over strings of weights.
class PropertyScanner {
public:
  explicit PropertyScanner(llvm::StringRef text) : text_(text), rest_(text) {}

  std::optional<Diagnostic> findDroppedProperty() {
    for (llvm::StringRef token = next(); !token.empty(); token = next()) {
      if (!token.starts_with("\"tosa.") || next() != "(")
        continue;
      rest_ = rest_.substr(rest_.find(')')).substr(1);
      if (next() != "<" || next() != "{")
        continue;
      const llvm::StringRef op = token.trim('"');
      if (const llvm::StringRef name = firstUnknownProperty(op); !name.empty())
        return ignoredAttributeError(op, name, positionOf(token));
    }
    return std::nullopt;
  }

private:
  llvm::StringRef firstUnknownProperty(llvm::StringRef op) {
    bool isName = true;
    for (int depth = 1; depth > 0 && !rest_.empty();) {
      const llvm::StringRef token = next();
      if (isName && token != "}" && !isInherent(op, token.trim('"')))
        return token.trim('"');
      if (token.size() == 1 && llvm::StringRef("([{<").contains(token))
        ++depth;
      else if (token.size() == 1 && llvm::StringRef(")]}>").contains(token))
        --depth;
      isName = depth == 1 && token == ",";
    }
    return {};
  }

  llvm::StringRef next() {
    for (rest_ = rest_.ltrim(); rest_.starts_with("//"); rest_ = rest_.ltrim())
      rest_ = rest_.substr(rest_.find('\n'));
    const auto isInWord = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; };
    const size_t size = rest_.starts_with('"')    ? sizeOfString()
                        : rest_.starts_with("->") ? 2
                                                  : rest_.find_if_not(isInWord);
    const llvm::StringRef token = rest_.take_front(std::max<size_t>(size, 1));
    rest_ = rest_.drop_front(token.size());
    return token;
  }

  size_t sizeOfString() const {
    for (size_t end = rest_.find('"', 1); end != llvm::StringRef::npos;
         end = rest_.find('"', end + 1))
      if (const size_t backslashes = end - rest_.take_front(end).rtrim('\\').size();
          backslashes % 2 == 0)
        return end + 1;
    return rest_.size();
  }

  Position positionOf(llvm::StringRef token) const {
    const llvm::StringRef before = text_.take_front(token.begin() - text_.begin());
    return {static_cast<int>(before.count('\n')) + 1,
            static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1};
  }

  llvm::StringRef text_;
  llvm::StringRef rest_;
};

} // namespace

std::optional<Diagnostic> findIgnoredAttribute(const LoadedModule& loaded,
                                               const QByteArray& source) {
  std::optional<Diagnostic> found;
  bool hasTosa = false;
  loaded.module.get()->walk([&](mlir::Operation* op) {
    if (found || op->getName().getDialectNamespace() != "tosa")
      return;
    hasTosa = true;
    const llvm::StringRef name = op->getName().getStringRef();
    for (const mlir::NamedAttribute attribute : op->getDiscardableAttrs())
      if (isStray(name, attribute))
        found = ignoredAttributeError(name, attribute.getName(), loaded.positions.lookup(op));
  });
  if (found || !hasTosa || isMlirBytecode(source))
    return found;
  return PropertyScanner(llvm::StringRef(source.constData(), source.size())).findDroppedProperty();
}

} // namespace passlens
