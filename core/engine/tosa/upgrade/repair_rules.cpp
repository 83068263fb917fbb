#include "core/engine/tosa/upgrade/op_edit.h"

#include <array>

namespace passlens {
namespace {

bool equalizeRanks(OpEdit& edit) {
  // A mul's third operand is its shift.
  const unsigned count = edit->getName().stripDialect() == "select" ? 3 : 2;
  int64_t rank = 0;
  for (unsigned operand = 0; operand < count; ++operand)
    rank = std::max(rank, edit.typeOf(operand).hasRank() ? edit.typeOf(operand).getRank() : 0);
  bool isChanged = false;
  for (unsigned operand = 0; operand < count; ++operand) {
    if (const mlir::ShapedType type = edit.typeOf(operand);
        type.hasRank() && type.getRank() < rank) {
      Numbers extents(rank - type.getRank(), 1);
      llvm::append_range(extents, type.getShape());
      edit->setOperand(operand, edit.reshaped(edit->getOperand(operand), extents));
      isChanged = true;
    }
  }
  return isChanged;
}

/// Returns the dilated window's size along each axis, or an empty list if it is not known.
Numbers windowOf(const OpEdit& edit, size_t axes) {
  if (edit->hasAttr("kernel"))
    return edit.numbersOf("kernel");
  const mlir::ShapedType weight = edit.typeOf(1);
  Numbers reach = edit.numbersOf("dilation");
  if (!weight.hasStaticShape() || weight.getShape().size() != axes + 2 || reach.size() != axes)
    return {};
  const int first = edit->getName().stripDialect() == "depthwise_conv2d" ? 0 : 1;
  for (size_t axis = 0; axis < axes; ++axis)
    reach[axis] = ((weight.getDimSize(first + axis) - 1) * reach[axis]) + 1;
  return reach;
}

/// Takes away what lies beyond the last window: padding first, and then input.
bool trimToLastWindow(OpEdit& edit) {
  mlir::ShapedType input = edit.typeOf(0);
  const mlir::ShapedType result = edit.resultType();
  const Numbers stride = edit.numbersOf("stride");
  const Numbers window = windowOf(edit, stride.size());
  Numbers pad = edit.numbersOf("pad");
  if (!input.hasRank() || input.getShape().size() != stride.size() + 2 ||
      window.size() != stride.size() || pad.size() != 2 * stride.size())
    return false;
  Numbers size(input.getShape());
  for (size_t axis = 0; axis < stride.size(); ++axis) {
    int64_t& high = pad[(2 * axis) + 1];
    if (input.isDynamicDim(axis + 1) || stride[axis] < 1 || high < 0)
      continue;
    const int64_t room = size[axis + 1] + pad[2 * axis] + high - window[axis];
    // A result of another size was wrong in every release.
    if (room < 0 || (result.hasRank() && result.getRank() == input.getRank() &&
                     !result.isDynamicDim(axis + 1) &&
                     result.getDimSize(axis + 1) != (room / stride[axis]) + 1))
      return false;
    const int64_t unused = room % stride[axis];
    size[axis + 1] -= std::max<int64_t>(0, unused - high);
    high = std::max<int64_t>(0, high - unused);
  }
  const bool slices = llvm::ArrayRef(size) != input.getShape();
  if (slices)
    edit->setOperand(
        0, edit.build("tosa.slice",
                      {edit->getOperand(0), edit.shape(Numbers(size.size(), 0)), edit.shape(size)},
                      input.clone(size)));
  const bool trims = pad != edit.numbersOf("pad");
  edit->setAttr("pad", edit.builder().getDenseI64ArrayAttr(pad));
  return slices || trims;
}

/// Erases an unused empty constant. Front ends leave these, and TOSA 1.0 has no extent of zero.
bool dropUnusedEmptyConstant(OpEdit& edit) {
  const mlir::ShapedType type = edit.resultType();
  if (!edit->use_empty() || !type.hasRank() || !llvm::is_contained(type.getShape(), 0))
    return false;
  edit->erase();
  return true;
}

constexpr auto repairs = std::to_array<UpgradeRule>({
    {"add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor equal greater greater_equal "
     "intdiv logical_and logical_left_shift logical_or logical_right_shift logical_xor maximum "
     "minimum mul pow select sub",
     "ranks made equal", equalizeRanks},
    {"avg_pool2d conv2d conv3d depthwise_conv2d max_pool2d", "input trimmed to the last window",
     trimToLastWindow},
    // This rule erases its op, so no rule may follow it.
    {"const", "unused empty constants removed", dropUnusedEmptyConstant},
});

} // namespace

llvm::ArrayRef<UpgradeRule> repairRules() {
  return repairs;
}

} // namespace passlens
