#include "core/engine/codegen/timed_function.h"

#include "core/engine/codegen/finishing.h"
#include "core/engine/codegen/tracked_heap.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"
#include "core/engine/execute/program_module.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/serve/printed_output.h"
#include "core/model/common/words.h"
#include "core/os/engine/sampler.h"

namespace passlens {
namespace {

/// Returns the arguments that a function had before it was lowered to the LLVM dialect.
llvm::SmallVector<mlir::Type> builtinArgumentsOf(mlir::FunctionOpInterface function) {
  const auto earlier = function->getAttrOfType<mlir::TypeAttr>(builtinTypeAttribute);
  function->removeAttr(builtinTypeAttribute);
  return llvm::to_vector(earlier ? mlir::cast<mlir::FunctionType>(earlier.getValue()).getInputs()
                                 : function.getArgumentTypes());
}

bool mayKeepPointer(mlir::LLVM::GlobalOp global) {
  mlir::Type type = global.getType();
  while (const auto array = mlir::dyn_cast<mlir::LLVM::LLVMArrayType>(type))
    type = array.getElementType();
  return !global.getConstant() &&
         mlir::isa<mlir::LLVM::LLVMPointerType, mlir::LLVM::LLVMStructType>(type);
}

} // namespace

TimedFunction::TimedFunction(mlir::MLIRContext& context, const TimedProgram& timed,
                             const InputChoice& inputs) {
  const Signature& signature = timed.program.signature;
  const Result<QList<Tensor>> tensors = inputsFor(signature, inputs);
  if (!tensors)
    throw ExecutionFailure{tensors.error()};
  const mlir::OwningOpRef<mlir::ModuleOp> loaded = loadProgram(context, timed.program.bytecode);
  const mlir::FunctionOpInterface entry = functionNamed(*loaded, signature.entry);
  auto module = entry->getParentOfType<mlir::ModuleOp>();
  const llvm::SmallVector<mlir::Type> types = builtinArgumentsOf(entry);
  eraseUnreached(module, entry);
  refuseTosa(module);
  timing.notes = fillWeights(module, inputs.seed);
  if (inputs.given.isEmpty())
    timing.notes += notesOnShapes(signature);
  timing.finishedLowering = finishLowering(module);

  const std::string name = signature.entry.toStdString();
  auto lowered = module.lookupSymbol<mlir::LLVM::LLVMFuncOp>(name);
  if (!lowered)
    throw failureOf('@' + signature.entry, {}, "is a kind of function that cannot be timed");
  lowered.setLinkage(mlir::LLVM::Linkage::External);
  arguments_.emplace(types, lowered.getNumArguments(), *tensors);
  keepsMemory_ = llvm::any_of(module.getOps<mlir::LLVM::GlobalOp>(), mayKeepPointer);
  Symbols symbols = provideGlobals(module);
  tracked_heap::intercept(symbols);
  skipMissingFunctions(module, symbols, timing.notes);

  LlvmBuild build(module, timed.options, LlvmBuild::Lines::Followed);
  if (!build.isForThisMachine())
    throw failureOf("the code", {},
                    "is for " + toQString(build.module().getTargetTriple().str()) +
                        ", which this machine cannot run");
  build.optimize();
  timing.codeHash =
      llvm::hash_combine(object_.emplace(build, name, symbols).hash(), timing.codeHash);
  // The same code on other data may take another time.
  for (const Tensor& tensor : *tensors)
    timing.codeHash = qHash(tensor.data, timing.codeHash);
  timing.options = build.options();
  timing.remarks = build.remarks();
}

Symbols TimedFunction::provideGlobals(mlir::ModuleOp module) {
  Symbols symbols;
  for (auto [global, values] : detachLargeGlobals(module)) {
    const QByteArray data =
        tensorOf(mlir::cast<mlir::DenseElementsAttr>(values), *elementTypeOf(values.getType()))
            .data;
    timing.codeHash = qHash(data, timing.codeHash);
    symbols[global.getSymName().str()] =
        globals_
            .emplace_back(
                alignedCopyOf(data, std::max<size_t>(global.getAlignment().value_or(0), 64)))
            ->getBufferStart();
  }
  return symbols;
}

double TimedFunction::callFirst() {
  tracked_heap::setCounting(true);
  object_->initialize();
  tracked_heap::settle(/*frees=*/false);
  QElapsedTimer timer;
  timer.start();
  object_->call(arguments_->addresses());
  const double milliseconds = elapsedMilliseconds(timer);
  const tracked_heap::Usage usage = tracked_heap::settle(!keepsMemory_);
  tracked_heap::setCounting(false);
  timing.allocations = usage.allocations;
  timing.peakBytes = usage.peakBytes;
  writesInputs_ = arguments_->restore();
  return milliseconds;
}

double TimedFunction::run(os::Sampler* sampler) {
  QElapsedTimer timer;
  if (sampler)
    sampler->setOn(true);
  timer.start();
  for (int call = 0; call < callsPerRun_; ++call)
    object_->call(arguments_->addresses());
  const double milliseconds = std::max(elapsedMilliseconds(timer), 1e-6);
  if (sampler)
    sampler->setOn(false);
  const qint64 left = tracked_heap::settle(!keepsMemory_).leftBytes;
  leakedBytes_ += keepsMemory_ ? left : 0;
  if (writesInputs_)
    arguments_->restore();
  // A signal is taken at the next system call, so frequent ones would draw the samples off the
  // clock.
  if (!sinceOutput_.isValid() || sinceOutput_.hasExpired(5)) {
    takePrintedOutput();
    sinceOutput_.start();
  }
  const double perCall = milliseconds / callsPerRun_;
  // Reading the clock takes as long as a small function. Leaks must stay within the nearest cache.
  constexpr double shortestRun = 0.02;
  constexpr qint64 mostLeft = 8 << 10;
  if (!writesInputs_ && milliseconds < shortestRun && left <= mostLeft)
    callsPerRun_ *= 2;
  return perCall;
}

void TimedFunction::noteShortRuns() {
  if (timing.median() * callsPerRun_ < 0.001)
    timing.notes += "Each call is timed alone, since it changes its arguments or leaks. At under a "
                    "microsecond, reading the clock is part of its time.";
}

void TimedFunction::profile(double mostMilliseconds) {
  // A quick function is on the clock for only a small part of the time.
  constexpr double usualMilliseconds = 500;
  constexpr size_t enoughSamples = 1000;
  os::Sampler sampler(object_->codeBegin(), object_->codeEnd());
  QElapsedTimer timer;
  timer.start();
  do
    run(&sampler);
  while ((elapsedMilliseconds(timer) < usualMilliseconds || sampler.count() < enoughSamples) &&
         elapsedMilliseconds(timer) < mostMilliseconds && canGoOn());
  if (sampler.count() < enoughSamples / 4)
    timing.notes += "The shares are rough, since there was time for only " +
                    counted(static_cast<qsizetype>(sampler.count()), "sample") + '.';
  for (const auto& [source, count] : object_->countBySource(sampler.addresses()))
    timing.samples += {source, count};
}

} // namespace passlens
