#include "core/engine/load/newer/named_attributes.h"
#include "core/engine/load/old/op_edit.h"

#include <array>

namespace passlens {
namespace {

/// TOSA 1.0 casts only signed numbers, so `true` stays, and is an error.
bool dropSignedInput(OpEdit& edit) {
  return edit->getAttr("input_unsigned") == edit.builder().getBoolAttr(false) &&
         edit->removeAttr("input_unsigned");
}

/// Each change starts with "newer", by which the notice knows not to call it an upgrade.
constexpr auto newerForms = std::to_array<UpgradeRule>({
    {"", "newer syntax of attributes",
     [](OpEdit& edit) { return edit->removeAttr(newerSyntaxMark) != nullptr; }},
    {"cast", "newer input_unsigned = false removed from cast", dropSignedInput},
});

} // namespace

llvm::ArrayRef<UpgradeRule> newerRules() {
  return newerForms;
}

} // namespace passlens
