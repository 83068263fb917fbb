#include "core/engine/math/math_kernel.h"

#include "core/engine/execute/entry.h"
#include "core/engine/execute/lowering.h"

#include <llvm/Support/DynamicLibrary.h>
#include <llvm/TargetParser/Host.h>
#include <mlir/Parser/Parser.h>

namespace passlens {
namespace {

/// libmvec's own tanh takes three times as long. Past 40, tanh is 1 in a double.
constexpr const char* tanhByExpm1 = R"(
    %limit = arith.constant dense<40.0> : $F64
    %two = arith.constant dense<2.0> : $F64
    %clamped = arith.minimumf %wide, %limit : $F64
    %doubled = arith.mulf %clamped, %two : $F64
    %grown = func.call @$EXPM1(%doubled) : ($F64) -> $F64
    %divisor = arith.addf %grown, %two : $F64
    %out = arith.divf %grown, %divisor : $F64)";

/// Returns the text of a loop that defines `%in` and `%other`, runs `body`, and stores `%out`.
QString loopOf(int lanes, const QString& body, const QString& target, const QString& element) {
  const auto typeOf = [&](const QString& scalar) {
    return lanes == 1 ? scalar : QString("vector<%1x%2>").arg(lanes).arg(scalar);
  };
  const QString other =
      lanes == 1 ? "arith.bitcast %x : f32 to f32" : "vector.broadcast %x : f32 to $F32";
  return QString(R"(
  %step$ELEMENT = arith.constant $LANES : i64
  scf.for %i = %zero to %count step %step$ELEMENT : i64 {
    %from = llvm.getelementptr %inputs[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %in = llvm.load %from {alignment = 4} : !llvm.ptr -> $F32
    %other = $OTHER
    $BODY
    %to = llvm.getelementptr $TARGET[%i] : (!llvm.ptr, i64) -> !llvm.ptr, $ELEMENT
    llvm.store %out, %to {alignment = 4} : $OUT, !llvm.ptr
  })")
      .replace("$OTHER", other)
      .replace("$BODY", body)
      .replace("$TARGET", target)
      .replace("$ELEMENT", element)
      .replace("$LANES", QString::number(lanes))
      .replace("$OUT", typeOf(element))
      .replace("$F32", typeOf("f32"))
      .replace("$F64", typeOf("f64"));
}

std::string kernelTextOf(const QString& function, bool isScalar, bool hasAvx2) {
  const bool isBinary = function == "atan2";
  // glibc's libmvec is within 4 ulp of a double, which is nothing in units of an f32.
  const QString vectorName =
      (isBinary ? "_ZGVdN4vv_" : "_ZGVdN4v_") + (function == "tanh" ? "expm1" : function);
  const bool usesLibmvec =
      !isScalar && hasAvx2 &&
      (function == "rsqrt" ||
       (!llvm::sys::DynamicLibrary::LoadLibraryPermanently("libmvec.so.1") &&
        llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(vectorName.toStdString())));
  const QString callee = usesLibmvec ? vectorName : function;
  const QString wide = usesLibmvec ? "vector<4xf64>" : "f64";
  const QString calleeType = '(' + (isBinary ? wide + ", " + wide : wide) + ") -> " + wide;
  QString exact =
      "%wide = arith.extf %in : $F32 to $F64\n%wideOther = arith.extf %other : $F32 to $F64\n";
  if (function == "rsqrt")
    exact += "%out = math.rsqrt %wide : $F64";
  else if (function == "tanh" && usesLibmvec)
    exact += QString(tanhByExpm1).replace("$EXPM1", callee);
  else
    exact += "%out = func.call @" + callee + (isBinary ? "(%wide, %wideOther) : " : "(%wide) : ") +
             calleeType;
  const QString approximate =
      "%out = math." + function + (isBinary ? " %in, %other : $F32" : " %in : $F32");
  // The pass approximates rsqrt only on vectors of a multiple of eight lanes.
  const int lanes = !isScalar ? MathKernel::lanes : function == "rsqrt" ? 8 : 1;
  return ("func.func private @" + callee + calleeType + "\nfunc.func @" + entrySymbol +
          "(%inputs: !llvm.ptr, %x: f32, %observed: !llvm.ptr, %expected: !llvm.ptr, %count: i64) "
          "{\n"
          "%zero = arith.constant 0 : i64" +
          loopOf(lanes, approximate, "%observed", "f32") +
          loopOf(usesLibmvec ? 4 : 1, exact, "%expected", "f64") + "\nreturn\n}")
      .toStdString();
}

} // namespace

MathKernel::MathKernel(mlir::MLIRContext& context, const QString& function, bool isScalar) {
  const bool hasAvx2 = llvm::sys::getHostCPUFeatures().lookup("avx2");
  if (function == "rsqrt" && !hasAvx2)
    throw ExecutionFailure{{"the approximation of rsqrt needs AVX2, which this processor lacks"}};
  const auto module =
      mlir::parseSourceString<mlir::ModuleOp>(kernelTextOf(function, isScalar, hasAvx2), &context);
  runOrRefuse(*module, function == "rsqrt" ? "approximate-math{avx2}" : "approximate-math");
  lowerForExecution(*module, Freeing::Added);
  compiled_ = compile(*module, /*isHeavy=*/false);
}

} // namespace passlens
