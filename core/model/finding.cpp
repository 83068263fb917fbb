#include "core/model/finding.h"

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

} // namespace passlens
