#include "core/model/tosa/finding.h"

#include <algorithm>

namespace passlens {

QString nameOf(FindingKind kind) {
  switch (kind) {
  case FindingKind::Level:
    return "level";
  case FindingKind::Profile:
    return "profile";
  case FindingKind::Constant:
    return "constant";
  case FindingKind::Variable:
    return "variable";
  case FindingKind::Other:
    return "other";
  }
  return {};
}

Fix fixByAdding(const QStringList& additions) {
  const bool isDraft = std::ranges::any_of(additions, isDraftExtension);
  return {"Add " + wordsFor(additions) + " to the target" +
              (isDraft ? ", which selects the draft of TOSA 1.1." : "."),
          additions};
}

} // namespace passlens
