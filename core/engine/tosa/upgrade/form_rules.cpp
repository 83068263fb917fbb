#include "core/engine/ir/constants.h"
#include "core/engine/tosa/upgrade/op_edit.h"
#include "core/engine/tosa/upgrade/operand_attributes.h"
#include "core/engine/tosa/upgrade/stand_in.h"
#include "core/engine/tosa/upgrade/tosa_names.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

#include <array>

// A rule that throws must leave its op as it found it, or in a form that parses.

namespace passlens {
namespace {

bool isNamed(const OpEdit& edit, llvm::StringRef name) {
  return edit->getName().stripDialect() == name;
}

/// Returns whether MLIR 22 defines the attribute for this op. If not, it is the user's own.
bool takesAttribute(const OpEdit& edit, llvm::StringRef name) {
  return isInherent(edit->getName().getStringRef(), name);
}

bool renameOp(OpEdit& edit) {
  static const llvm::StringMap<llvm::StringRef> names{
      {"tosa.div", "tosa.intdiv"},
      {"tosa.int_div", "tosa.intdiv"},
      {"tosa.reduce_prod", "tosa.reduce_product"},
      {"tosa.variable.read", "tosa.variable_read"},
      {"tosa.variable.write", "tosa.variable_write"}};
  const llvm::StringRef name = names.lookup(edit->getName().getStringRef());
  if (!name.empty())
    edit.rename(name);
  return !name.empty();
}

bool retypeAttributes(OpEdit& edit) {
  const mlir::DictionaryAttr before = edit->getAttrDictionary();
  for (const char* name : {"dilation", "kernel", "out_pad", "pad", "stride"})
    if (edit->getAttrOfType<mlir::ArrayAttr>(name) && takesAttribute(edit, name))
      edit->setAttr(name, edit.builder().getDenseI64ArrayAttr(edit.numbersOf(name)));
  if (const auto axis = edit->getAttrOfType<mlir::IntegerAttr>("axis");
      axis && takesAttribute(edit, "axis") && axis.getType().isInteger(64) &&
      axis.getValue().isSignedIntN(32))
    edit->setAttr("axis", edit.builder().getI32IntegerAttr(axis.getValue().getSExtValue()));
  return edit->getAttrDictionary() != before;
}

bool stringsToEnums(OpEdit& edit) {
  const mlir::DictionaryAttr before = edit->getAttrDictionary();
  for (const mlir::NamedAttribute attribute : before)
    if (const auto text = mlir::dyn_cast<mlir::StringAttr>(attribute.getValue());
        text && takesAttribute(edit, attribute.getName()) &&
        llvm::all_of(text.getValue(), [](char c) { return llvm::isAlnum(c) || c == '_'; }))
      if (const auto value = standInEnum(edit->getContext(), attribute.getName(), text))
        edit->setAttr(attribute.getName(), value);
  return edit->getAttrDictionary() != before;
}

bool fullyConnectedToConvolution(OpEdit& edit) {
  const mlir::ShapedType result = edit.resultType();
  for (const mlir::ShapedType matrix : {edit.typeOf(0), edit.typeOf(1), result})
    if (!matrix.hasRank() || matrix.getRank() != 2)
      throw Obstacle{FindingKind::Other, "its input, weight and result must have rank 2"};
  const auto asImage = [](mlir::ShapedType matrix) {
    return Numbers{matrix.getDimSize(0), 1, 1, matrix.getDimSize(1)};
  };
  for (unsigned operand = edit->getNumOperands(); operand-- > 1;)
    if (mlir::Operation* source = edit->getOperand(operand).getDefiningOp();
        !source || !valueHeldBy(source))
      edit.flaw = {FindingKind::Constant,
                   QString("%1 (operand %2) must be a constant, as it is not in TOSA 1.0's conv2d")
                       .arg(operand == 1 ? "weight" : "bias")
                       .arg(operand)};
  for (const unsigned operand : {0, 1})
    edit->setOperand(operand,
                     edit.reshaped(edit->getOperand(operand), asImage(edit.typeOf(operand))));
  edit.computeAs(asImage(result));
  for (const char* name : {"dilation", "stride"})
    edit->setAttr(name, edit.builder().getDenseI64ArrayAttr({1, 1}));
  edit->setAttr("pad", edit.builder().getDenseI64ArrayAttr({0, 0, 0, 0}));
  edit.rename("tosa.conv2d");
  return true;
}

bool addAccumulator(OpEdit& edit) {
  if (edit->hasAttr("acc_type") || !edit->hasAttr("stride"))
    return false;
  // Old lowerings summed in the type of the result, as far as TOSA 1.0 allows that.
  const mlir::Type result = OpEdit::storageOf(edit.resultType());
  mlir::Builder& types = edit.builder();
  edit->setAttr("acc_type",
                mlir::TypeAttr::get(result.isF16() || result.isInteger(48) ? result
                                    : result.isInteger() ? mlir::Type(types.getI32Type())
                                                         : types.getF32Type()));
  return true;
}

bool addZeroPoints(OpEdit& edit) {
  const bool isUnary = isNamed(edit, "negate") || isNamed(edit, "avg_pool2d");
  const bool isMatmul = isNamed(edit, "matmul");
  if (edit->getNumOperands() != (isUnary ? 1 : isMatmul ? 2 : 3))
    return false;
  const auto zeroPoint = [&](const char* name, mlir::ShapedType of) {
    return edit.constant(OpEdit::storageOf(of), zeroPointOf(edit, name), name);
  };
  const char* first = isMatmul ? "a_zp" : isNamed(edit, "negate") ? "input1_zp" : "input_zp";
  edit.append({zeroPoint(first, edit.typeOf(0)),
               isUnary ? zeroPoint("output_zp", edit.resultType())
                       : zeroPoint(isMatmul ? "b_zp" : "weight_zp", edit.typeOf(1))});
  removeZeroPoints(edit);
  return true;
}

/// Removes out_shape. The result type decided the output size, so out_pad is adjusted to match.
bool dropOutShape(OpEdit& edit) {
  if (!edit->removeAttr("out_shape"))
    return false;
  Numbers pad = edit.numbersOf("out_pad");
  const Numbers stride = edit.numbersOf("stride");
  const std::array types{edit.typeOf(0), edit.typeOf(1), edit.resultType()};
  for (const int axis : {0, 1})
    if (pad.size() == 4 && stride.size() == 2 && llvm::all_of(types, [&](mlir::ShapedType type) {
          return type.hasRank() && type.getRank() == 4 && !type.isDynamicDim(axis + 1);
        }))
      pad[(2 * axis) + 1] = types[2].getDimSize(axis + 1) - types[1].getDimSize(axis + 1) -
                            ((types[0].getDimSize(axis + 1) - 1) * stride[axis]) -
                            pad[2 * static_cast<size_t>(axis)];
  edit->setAttr("out_pad", edit.builder().getDenseI64ArrayAttr(pad));
  return true;
}

/// Removes a dilation of 1. Any other dilation stays, and is an error.
bool dropUnitDilation(OpEdit& edit) {
  return edit->hasAttr("dilation") && edit.numbersOf("dilation") == Numbers{1, 1} &&
         edit->removeAttr("dilation");
}

bool attributesToShapes(OpEdit& edit) {
  const unsigned before = edit->getNumOperands();
  for (const char* name : {"new_shape", "multiples", "start", "size", "scale", "offset", "border"})
    if (before == 1 && edit->hasAttr(name) &&
        isOfOtherRelease(edit->getName().getStringRef(), name))
      edit.append(edit.shape(edit.take(name)));
  return edit->getNumOperands() != before;
}

bool shiftToOperand(OpEdit& edit) {
  if (edit->getNumOperands() == 3 && edit.typeOf(2).hasRank() && edit.typeOf(2).getRank() == 0)
    return edit->setOperand(2, edit.reshaped(edit->getOperand(2), 1)), true;
  if (edit->getNumOperands() != 2)
    return false;
  edit.append(edit.constant(edit.builder().getI8Type(),
                            edit->hasAttr("shift") ? edit.take("shift") : Numbers{0}, "shift"));
  return true;
}

bool typeBounds(OpEdit& edit) {
  if (edit->hasAttr("min_val") || edit->hasAttr("max_val") ||
      (!edit->hasAttr("max_int") && !edit->hasAttr("max_fp")))
    return false;
  const mlir::Type element = OpEdit::storageOf(edit.typeOf(0));
  const unsigned bits = element.getIntOrFloatBitWidth();
  for (const std::string end : {"min", "max"}) {
    const mlir::Attribute real = edit->removeAttr(end + "_fp");
    const auto whole = mlir::dyn_cast_if_present<mlir::IntegerAttr>(edit->removeAttr(end + "_int"));
    // A reluN has no lower bound of its own.
    const int64_t number = whole ? whole.getValue().getSExtValue() : 0;
    const auto fraction = mlir::dyn_cast_if_present<mlir::FloatAttr>(real);
    mlir::Attribute bound;
    if (!element.isInteger())
      bound = edit.builder().getFloatAttr(element, fraction ? fraction.getValueAsDouble() : 0);
    else if (element.isUnsignedInteger() && bits < 64)
      bound = edit.builder().getIntegerAttr(element,
                                            std::clamp<int64_t>(number, 0, llvm::maxUIntN(bits)));
    else
      bound = edit.builder().getIntegerAttr(
          element, std::clamp(number, llvm::minIntN(bits), llvm::maxIntN(bits)));
    edit->setAttr(end + "_val", bound);
  }
  return true;
}

Numbers requireConstant(const OpEdit& edit, const char* name) {
  if (const auto numbers = OpEdit::constantNumbers(edit->getOperand(1)))
    return *numbers;
  throw Obstacle{FindingKind::Constant, name + QString(" (operand 1) must be a constant")};
}

bool permsToAttribute(OpEdit& edit) {
  if (edit->getNumOperands() != 2)
    return false;
  edit->setAttr("perms", edit.builder().getDenseI32ArrayAttr(
                             llvm::to_vector_of<int32_t>(requireConstant(edit, "perms"))));
  edit->eraseOperand(1);
  return true;
}

bool upgradePad(OpEdit& edit) {
  const llvm::SmallVector<mlir::Value> before = edit->getOperands();
  if (before.size() >= 2 && mlir::isa<mlir::TensorType>(before[1].getType()))
    edit->setOperand(1, edit.shape(requireConstant(edit, "padding")));
  if (before.size() == 2) {
    edit.append(edit.constant(OpEdit::storageOf(edit.typeOf(0)), zeroPointOf(edit, "input_zp"),
                              "input_zp"));
    removeZeroPoints(edit);
  } else if (before.size() == 3 && edit.typeOf(2).hasRank() && edit.typeOf(2).getRank() == 0) {
    edit->setOperand(2, edit.reshaped(before[2], 1));
  }
  return !llvm::equal(before, edit->getOperands());
}

/// Every release pads with pad_const if there is one, whatever the zero point.
bool dropOverriddenZeroPoint(OpEdit& edit) {
  return edit->getNumOperands() == 3 && removeZeroPoints(edit);
}

bool upgradeRescale(OpEdit& edit) {
  // The multiplier and the shift became operands before the zero points did.
  const bool hasScaleAttributes = edit->getNumOperands() == 1 && edit->hasAttr("multiplier");
  if (!hasScaleAttributes && (edit->getNumOperands() != 3 || !edit->hasAttr("input_zp")))
    return false;
  mlir::Builder& types = edit.builder();
  if (hasScaleAttributes) {
    edit.append(
        edit.constant(types.getIntegerType(edit.numbersOf("scale32") == Numbers{1} ? 32 : 16),
                      edit.take("multiplier"), "multiplier"));
    edit.append(edit.constant(types.getI8Type(), edit.take("shift"), "shift"));
  }
  for (const auto& [end, type] :
       {std::pair(std::string("input"), edit.typeOf(0)), {"output", edit.resultType()}}) {
    const mlir::Type element = OpEdit::storageOf(type);
    const bool isUnsigned =
        element.isUnsignedInteger() || edit->getAttr(end + "_unsigned") == types.getBoolAttr(true);
    edit->setAttr(end + "_unsigned", types.getBoolAttr(isUnsigned));
    Numbers zeroPoint = edit.take(end + "_zp");
    const unsigned bits = element.getIntOrFloatBitWidth();
    for (int64_t& number : zeroPoint)
      if (isUnsigned && !element.isUnsignedInteger() && llvm::isUIntN(bits, number))
        number = llvm::SignExtend64(number, bits);
    edit.append(edit.constant(element, zeroPoint, (end + "_zp").c_str()));
  }
  return true;
}

bool toRoundingMode(OpEdit& edit) {
  if (!edit->hasAttr("double_round"))
    return false;
  const mlir::Attribute mode =
      standInEnum(edit->getContext(), "rounding_mode",
                  edit.numbersOf("double_round") == Numbers{1} ? "DOUBLE_ROUND" : "SINGLE_ROUND");
  if (const mlir::Attribute given = edit->getAttr("rounding_mode"); given && given != mode)
    throw Obstacle{FindingKind::Other, "double_round contradicts rounding_mode"};
  edit->removeAttr("double_round");
  edit->setAttr("rounding_mode", mode);
  return true;
}

bool upgradeVariable(OpEdit& edit) {
  // A variable's custom syntax is the same in every release, so only the generic form is old.
  const bool isGeneric = !edit->removeAttr(oldSyntaxMark);
  const auto type = edit->getAttrOfType<mlir::TypeAttr>("type");
  if (const auto tensor =
          type ? mlir::dyn_cast<mlir::RankedTensorType>(type.getValue()) : nullptr) {
    Numbers extents(tensor.getShape());
    llvm::replace(extents, mlir::ShapedType::kDynamic, int64_t{-1});
    edit->setAttr("var_shape", edit.builder().getIndexTensorAttr(extents));
    edit->setAttr("type", mlir::TypeAttr::get(tensor.getElementType()));
  }
  return edit.moveAttribute("name", "sym_name") && isGeneric;
}

bool splitIdentity(OpEdit& edit) {
  if (edit->getNumResults() != edit->getNumOperands() || edit->getNumResults() == 0)
    throw Obstacle{FindingKind::Other, "it must have a result for each operand"};
  for (auto [operand, result] : llvm::zip(edit->getOperands(), edit->getResults()))
    result.replaceAllUsesWith(edit.build("tosa.identity", operand, result.getType()));
  return true;
}

template <class ExpandOp>
bool addOutputShape(OpEdit& edit, auto sizesOf) {
  auto expand = mlir::cast<ExpandOp>(edit.op());
  if (const auto known = expand.getStaticOutputShapeAttr(); known && !known.empty())
    return false;
  if (expand->getNumOperands() != 1 || !expand.getReassociationAttr() ||
      !edit->getOperand(0).getType() ||
      !llvm::all_of(mlir::TypeRange{edit->getOperand(0).getType(), edit->getResultTypes().front()},
                    llvm::IsaPred<decltype(expand.getResultType())>))
    return false;
  edit->getContext()->getOrLoadDialect("arith");
  const auto type = expand.getResultType();
  const auto sizes =
      type.hasStaticShape()
          ? mlir::getAsIndexOpFoldResult(edit->getContext(), type.getShape())
          : ExpandOp::inferOutputShape(edit.builder(), edit->getLoc(), type,
                                       expand.getReassociationIndices(),
                                       sizesOf(edit.builder(), edit->getLoc(), expand.getSrc()));
  if (mlir::failed(sizes))
    throw Obstacle{FindingKind::Other, "it splits one dimension into several dynamic ones"};
  const auto [fixed, computed] = mlir::decomposeMixedValues(*sizes);
  expand.setStaticOutputShape(fixed);
  edit.append(computed);
  return true;
}

constexpr auto forms = std::to_array<UpgradeRule>({
    {"", "ops renamed", renameOp},
    {"", "types of attributes", retypeAttributes},
    {"", "strings to enums", stringsToEnums},
    {"const const_shape", "value to values",
     [](OpEdit& edit) { return edit.moveAttribute("value", "values"); }},
    {"fully_connected", "fully_connected to conv2d", fullyConnectedToConvolution},
    {"avg_pool2d conv2d conv3d depthwise_conv2d transpose_conv2d", "acc_type added",
     addAccumulator},
    {"avg_pool2d conv2d conv3d depthwise_conv2d matmul negate transpose_conv2d",
     "zero points to operands", addZeroPoints},
    {"transpose_conv2d", "out_shape removed", dropOutShape},
    {"transpose_conv2d", "dilation of 1 removed", dropUnitDilation},
    {"reshape resize slice tile", "shapes to operands", attributesToShapes},
    {"mul", "mul's shift to an operand", shiftToOperand},
    {"reluN", "reluN to clamp", [](OpEdit& edit) { return edit.rename("tosa.clamp"), true; }},
    {"clamp", "clamp's bounds typed", typeBounds},
    {"transpose", "perms to an attribute", permsToAttribute},
    {"pad", "pad's operands", upgradePad},
    {"pad", "zero point removed where pad_const overrides it", dropOverriddenZeroPoint},
    {"rescale", "rescale's attributes to operands", upgradeRescale},
    {"", "attributes removed that repeat an operand", dropRepeatedAttributes},
    {"apply_scale rescale", "double_round to rounding_mode", toRoundingMode},
    {"cond_if", "cond_if's syntax",
     [](OpEdit& edit) { return edit->removeAttr(oldSyntaxMark) != nullptr; }},
    {"variable", "variable's attributes", upgradeVariable},
    {"custom", "custom's attributes",
     [](OpEdit& edit) {
       const bool hadConfig = edit.moveAttribute("config", "domain_name");
       return edit.moveAttribute("identifier", "operator_name") || hadConfig;
     }},
    {"identityn", "identityn to identity", splitIdentity},
    {"vector.splat", "vector.splat to broadcast",
     [](OpEdit& edit) { return edit.rename("vector.broadcast"), true; }},
    {"tensor.expand_shape", "output_shape added",
     [](OpEdit& edit) {
       return addOutputShape<mlir::tensor::ExpandShapeOp>(edit, mlir::tensor::getMixedSizes);
     }},
    {"memref.expand_shape", "output_shape added",
     [](OpEdit& edit) {
       return addOutputShape<mlir::memref::ExpandShapeOp>(edit, mlir::memref::getMixedSizes);
     }},
});

} // namespace

llvm::ArrayRef<UpgradeRule> formRules() {
  return forms;
}

} // namespace passlens
