#include "core/engine/tosa/validation/checks.h"

#include <mlir/IR/Matchers.h>

#include <array>

namespace passlens {
namespace {

struct ConstantOperand {
  llvm::StringLiteral op;
  unsigned index;
  const char* name;
};

/// !tosa.shape operands are not listed, since the verifier checks that they are known statically.
constexpr auto constantOperands = std::to_array<ConstantOperand>({
    {"tosa.avg_pool2d", 1, "input_zp"},
    {"tosa.avg_pool2d", 2, "output_zp"},
    {"tosa.conv2d", 3, "input_zp"},
    {"tosa.conv2d", 4, "weight_zp"},
    {"tosa.conv3d", 3, "input_zp"},
    {"tosa.conv3d", 4, "weight_zp"},
    {"tosa.depthwise_conv2d", 3, "input_zp"},
    {"tosa.depthwise_conv2d", 4, "weight_zp"},
    {"tosa.matmul", 2, "a_zp"},
    {"tosa.matmul", 3, "b_zp"},
    {"tosa.mul", 2, "shift"},
    {"tosa.negate", 1, "input1_zp"},
    {"tosa.negate", 2, "output_zp"},
    {"tosa.pad", 2, "pad_const"},
    {"tosa.rescale", 1, "multiplier"},
    {"tosa.rescale", 2, "shift"},
    {"tosa.rescale", 3, "input_zp"},
    {"tosa.rescale", 4, "output_zp"},
    {"tosa.slice_shape", 1, "start"},
    {"tosa.slice_shape", 2, "size"},
    {"tosa.table", 1, "table"},
    {"tosa.transpose_conv2d", 3, "input_zp"},
    {"tosa.transpose_conv2d", 4, "weight_zp"},
});

} // namespace

void checkConstantOperands(mlir::Operation* op, const mlir::tosa::TargetEnv& target,
                           Findings& findings) {
  if (target.allows(mlir::tosa::Extension::dynamic))
    return;
  for (const ConstantOperand& operand : constantOperands)
    if (operand.op == op->getName().getStringRef() &&
        !mlir::matchPattern(op->getOperand(operand.index), mlir::m_Constant()))
      findings.add(op, {.kind = FindingKind::Constant,
                        .message = QString("%1 (operand %2) must be a constant, unless the target "
                                           "has the dynamic extension")
                                       .arg(operand.name, QString::number(operand.index)),
                        .cause = "an operand that is not a constant",
                        .fix = fixByAdding({"dynamic"})});
}

} // namespace passlens
