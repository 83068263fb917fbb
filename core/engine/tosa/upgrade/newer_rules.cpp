#include "core/engine/tosa/upgrade/named_attributes.h"
#include "core/engine/tosa/upgrade/op_edit.h"

#include <array>

namespace passlens {
namespace {

/// Removes `input_unsigned = false`. TOSA 1.0 casts only signed numbers, so `true` is an error.
bool dropSignedInput(OpEdit& edit) {
  return edit->getAttr("input_unsigned") == edit.builder().getBoolAttr(false) &&
         edit->removeAttr("input_unsigned");
}

/// A rule here that applies sets `Upgraded::hasNewerForm`, so the notice does not say "upgraded".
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
