#include "core/engine/tosa/validation/checks.h"
#include "core/engine/tosa/validation/window.h"

#include <llvm/Support/CheckedArithmetic.h>
#include <mlir/Dialect/Quant/IR/QuantTypes.h>
#include <mlir/Dialect/Tosa/Utils/ConversionUtils.h>

#include <array>

namespace passlens {
namespace {

namespace tosa = mlir::tosa;

struct Limit {
  const char* name;
  qint64 maximum;
};

/// The ops listed here have a fixed rank, or one that the specification does not limit.
bool hasRankLimit(mlir::Operation* op) {
  return !mlir::isa<tosa::AvgPool2dOp, tosa::MaxPool2dOp, tosa::Conv2DOp, tosa::Conv3DOp,
                    tosa::DepthwiseConv2DOp, tosa::TransposeConv2DOp, tosa::FFT2dOp, tosa::RFFT2dOp,
                    tosa::MatMulOp, tosa::MatmulTBlockScaledOp, tosa::GatherOp, tosa::ScatterOp,
                    tosa::ResizeOp, tosa::CustomOp, tosa::WhileOp, tosa::ConstShapeOp>(op);
}

qint64 saturatedProduct(qint64 left, qint64 right) {
  return llvm::checkedMul<int64_t>(left, right).value_or(INT64_MAX);
}

/// Returns an element's size in whole bytes, which is at least 1.
qint64 bytesPerElement(mlir::Type element) {
  if (const auto quantized = mlir::dyn_cast<mlir::quant::QuantizedType>(element))
    element = quantized.getStorageType();
  return element.isIntOrFloat() ? std::max(1U, element.getIntOrFloatBitWidth() / 8) : 1;
}

class LevelCheck {
public:
  LevelCheck(mlir::Operation* op, const tosa::TargetEnv& target, MeasureSink take)
      : op_(op), level_(target.getLevel()), take_(take),
        allowsUnranked_(level_.MAX_RANK == tosa::TOSA_LEVEL_NONE.MAX_RANK),
        allowsDynamic_(allowsUnranked_ ||
                       target.getSpecVersion().isBackwardsCompatibleWith({1, 1})) {}

  void run() {
    // These ops are MLIR's own additions to TOSA, and have no level limits.
    if (mlir::isa<tosa::YieldOp, tosa::ApplyScaleOp>(op_))
      return;
    checkTensors();
    if (const auto window = windowOf(op_))
      checkWindow(*window);
    if (mlir::isa<tosa::FFT2dOp, tosa::RFFT2dOp>(op_))
      checkFft();
    if (auto resize = mlir::dyn_cast<tosa::ResizeOp>(op_))
      checkScale(resize);
    if (mlir::isa<tosa::ConcatOp, tosa::CustomOp, tosa::IfOp, tosa::WhileOp>(op_))
      checkLists();
    if (mlir::isa<tosa::IfOp, tosa::WhileOp>(op_))
      checkNesting();
  }

private:
  Limit rankLimit() const { return {"MAX_RANK", level_.MAX_RANK}; }
  Limit kernelLimit() const { return {"MAX_KERNEL", level_.MAX_KERNEL}; }
  Limit sizeLimit() const { return {"MAX_LOG2_SIZE", INT64_MAX >> (63 - level_.MAX_LOG2_SIZE)}; }

  /// Reports a quantity against its limit. `bound` names the maximum if it is not the limit itself.
  void require(const QString& quantity, std::optional<qint64> value, Limit limit,
               const QString& bound = {}, const QString& fix = {}) {
    if (!value)
      return;
    Finding finding{.kind = FindingKind::Level,
                    .measure = Measure{quantity, value, limit.name, limit.maximum}};
    if (*value > limit.maximum) {
      finding.message =
          QString("%1 is %2, over %3 %4")
              .arg(quantity, QString::number(*value), bound.isEmpty() ? limit.name : bound,
                   QString::number(limit.maximum));
      finding.cause = QString("a quantity over %1").arg(limit.name);
      finding.fix = {fix};
    }
    take_(finding);
  }

  /// Checks a quantity that the model's author chooses, and suggests the largest value that fits.
  void requireChoice(const QString& quantity, std::optional<qint64> value, Limit limit) {
    require(quantity, value, limit, {},
            QString("The largest %1 that fits is %2.").arg(quantity).arg(limit.maximum));
  }

  void reportUnknown(const QString& quantity, Limit limit, const QString& reason) {
    take_({.kind = FindingKind::Level,
           .message = QString("%1, so its %2 cannot be checked against %3")
                          .arg(reason, quantity, limit.name),
           .measure = Measure{quantity, std::nullopt, limit.name, limit.maximum},
           .cause = reason});
  }

  void checkTensors() {
    if (auto variable = mlir::dyn_cast<tosa::VariableOp>(op_))
      return checkType(tosa::getVariableType(variable), true);
    // Only the condition of a cond_if has a rank limit.
    const bool isIf = mlir::isa<tosa::IfOp>(op_);
    for (mlir::OpOperand& operand : op_->getOpOperands())
      checkType(operand.get().getType(),
                isIf ? operand.getOperandNumber() == 0 : hasRankLimit(op_));
    const bool isArgMax = mlir::isa<tosa::ArgMaxOp>(op_);
    for (const mlir::Type type : op_->getResultTypes()) {
      checkType(type, !isIf && !isArgMax && hasRankLimit(op_));
      if (const auto ranked = mlir::dyn_cast<mlir::RankedTensorType>(type); ranked && isArgMax)
        require("rank of the result", ranked.getRank(), {"MAX_RANK", level_.MAX_RANK - 1},
                "MAX_RANK - 1 =");
    }
  }

  void checkType(mlir::Type type, bool limitsRank) {
    const auto tensor = mlir::dyn_cast<mlir::ShapedType>(type);
    if (!tensor || (!tensor.hasRank() && allowsUnranked_))
      return;
    if (!tensor.hasRank())
      return reportUnknown("rank", rankLimit(), "a tensor is unranked");
    if (limitsRank)
      require("rank", tensor.getRank(), rankLimit());
    // Shape operators have no size limit, except dim, which reads a tensor.
    if (op_->hasTrait<mlir::OpTrait::tosa::TosaShapeOperator>() && !mlir::isa<tosa::DimOp>(op_))
      return;
    if (tensor.hasStaticShape()) {
      qint64 bytes = bytesPerElement(tensor.getElementType());
      for (const qint64 extent : tensor.getShape())
        bytes = saturatedProduct(bytes, extent);
      require("size in bytes", bytes, sizeLimit(), "2^MAX_LOG2_SIZE - 1 =");
    } else if (!allowsDynamic_) {
      reportUnknown("size in bytes", sizeLimit(), "a tensor has a dynamic dimension");
    }
  }

  void requireEach(const char* attribute, const QStringList& suffixes, Limit limit) {
    for (const auto& [value, suffix] : llvm::zip(arrayOf(op_, attribute), suffixes))
      requireChoice(QString(attribute) + '_' + suffix, value, limit);
  }

  void checkDilated(const QString& dilationName, qint64 dilation, const QString& kernelName,
                    std::optional<qint64> kernel) {
    // A kernel of unknown size has at least one element.
    if (!kernel)
      return requireChoice(dilationName, dilation, kernelLimit());
    QStringList ways;
    const auto offer = [&](const QString& kept, qint64 value, const QString& changed) {
      if (value > 0 && value <= level_.MAX_KERNEL)
        ways += QString("With %1 %2, the largest %3 that fits is %4.")
                    .arg(kept, QString::number(value), changed,
                         QString::number(level_.MAX_KERNEL / value));
    };
    offer(kernelName, *kernel, dilationName);
    offer(dilationName, dilation, kernelName);
    require(dilationName + " * " + kernelName, saturatedProduct(dilation, *kernel), kernelLimit(),
            {}, ways.join(' '));
  }

  void checkWindow(const Window& window) {
    requireEach("kernel", window.axes, kernelLimit());
    const auto dilation = arrayOf(op_, "dilation");
    for (int axis = 0; axis < window.kernel.size(); ++axis) {
      const auto extent = extentOf(op_->getOperand(1), window.firstKernelDimension + axis);
      if (dilation.empty())
        requireChoice(window.kernel[axis], extent, kernelLimit());
      else
        checkDilated("dilation_" + window.axes[axis], dilation[axis], window.kernel[axis], extent);
    }
    requireEach("pad", window.pads, kernelLimit());
    requireEach("out_pad", window.pads, kernelLimit());
    requireEach("stride", window.axes, {"MAX_STRIDE", level_.MAX_STRIDE});
  }

  void checkFft() {
    for (const mlir::Value input : op_->getOperands()) {
      require("H", extentOf(input, 1), kernelLimit());
      require("W", extentOf(input, 2), kernelLimit());
    }
  }

  void checkScale(tosa::ResizeOp resize) {
    llvm::SmallVector<int64_t> scale;
    if (!tosa::getConstShapeValues(resize.getScale().getDefiningOp(), scale))
      return;
    // The verifier has checked that all four numbers are positive.
    require("scale_y_n / scale_y_d", scale[0] / scale[1], {"MAX_SCALE", level_.MAX_SCALE});
    require("scale_x_n / scale_x_d", scale[2] / scale[3], {"MAX_SCALE", level_.MAX_SCALE});
  }

  void checkLists() {
    const Limit limit{"MAX_TENSOR_LIST_SIZE", level_.MAX_TENSOR_LIST_SIZE};
    const int conditions = mlir::isa<tosa::IfOp>(op_) ? 1 : 0;
    require("number of inputs", op_->getNumOperands() - conditions, limit);
    require("number of outputs", op_->getNumResults(), limit);
  }

  /// The regions of the outermost cond_if or while_loop are at depth 1.
  void checkNesting() {
    qint64 depth = 0;
    for (mlir::Operation* outer = op_; outer; outer = outer->getParentOp())
      depth += mlir::isa<tosa::IfOp, tosa::WhileOp>(outer) ? 1 : 0;
    require("nesting depth of its regions", depth, {"MAX_NESTING", level_.MAX_NESTING});
  }

  mlir::Operation* op_;
  tosa::TosaLevel level_;
  MeasureSink take_;
  bool allowsUnranked_;
  bool allowsDynamic_;
};

} // namespace

void measureLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, MeasureSink take) {
  LevelCheck(op, target, take).run();
}

void checkLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, Findings& findings) {
  measureLevel(op, target, [&](const Finding& finding) {
    if (!finding.message.isEmpty())
      findings.add(op, finding);
  });
}

} // namespace passlens
