#include "core/engine/execute/jit.h"

#include "core/engine/execute/entry.h"
#include "core/engine/execute/failure.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/recorder/diagnostic_log.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/TargetSelect.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/ExecutionEngine/ExecutionEngine.h>
#include <mlir/InitAllPasses.h>

#include <QDir>

#include <dlfcn.h>

namespace passlens {
namespace {

/// Moves large globals to the runtime, since compiling weights with LLVM would take seconds.
void provideLargeGlobals(mlir::ModuleOp module, Runtime& runtime) {
  for (auto global : module.getOps<mlir::LLVM::GlobalOp>()) {
    const auto values =
        mlir::dyn_cast_if_present<mlir::DenseIntOrFPElementsAttr>(global.getValueOrNull());
    const auto type = values ? elementTypeOf(values.getType()) : std::nullopt;
    if (!type || values.getNumElements() <= 64 || mlir::isa<mlir::VectorType>(values.getType()))
      continue;
    runtime.provide(global.getSymName().str(), tensorOf(values, *type).data, !global.getConstant());
    global.removeValueAttr();
    global.removeAlignmentAttr();
    global.setLinkage(mlir::LLVM::Linkage::External);
    global.setDsoLocal(false);
  }
}

[[noreturn]] void refuseFor(llvm::Error error, DiagnosticLog& log) {
  const QString cause = QString::fromStdString(llvm::toString(std::move(error))).trimmed();
  const auto errors = log.takeErrors();
  throw failureOf("the IR", {},
                  "cannot be compiled: " +
                      (errors.empty() ? cause : toQString(errors.front().message)));
}

/// Optimises without unrolling. MLIR's own transformer unrolls, which multiplies the compile time.
void optimise(llvm::Module& module, llvm::TargetMachine& machine, bool isHeavy) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = false;
  tuning.LoopVectorization = tuning.LoopInterleaving = isHeavy;
  runStandardPipeline(module, machine,
                      isHeavy ? llvm::OptimizationLevel::O2 : llvm::OptimizationLevel::O1, tuning);
}

/// Erases ExecutionEngine's wrappers, with which each function is compiled twice and none dropped.
void keepOnlyEntry(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.getName().starts_with("_mlir_") && function.use_empty())
      function.eraseFromParent();
    else if (!function.isDeclaration() && function.getName() != entrySymbol)
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

} // namespace

const llvm::orc::JITTargetMachineBuilder& hostMachine() {
  static const auto host = llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
  return host;
}

void skipMissingFunctions(mlir::ModuleOp module, Symbols& symbols, QStringList& notes) {
  for (auto function : module.getOps<mlir::LLVM::LLVMFuncOp>()) {
    const std::string name = function.getName().str();
    if (!function.isExternal() || symbols.contains(name) || name.starts_with("llvm.") ||
        llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name))
      continue;
    const auto arguments = function.getArgumentTypes();
    const bool mayWrite = name.starts_with("_mlir_ciface_") ||
                          llvm::any_of(arguments.drop_front(arguments.empty() ? 0 : 1),
                                       llvm::IsaPred<mlir::LLVM::LLVMPointerType>);
    if (mayWrite || !function.getResultTypes().empty())
      throw failureOf('@' + QString::fromStdString(name), subjectIn(function.getLoc()),
                      "is declared, but neither the file nor MLIR's runner libraries define it");
    symbols[name] = reinterpret_cast<const void*>(+[] {});
    notes += '@' + QString::fromStdString(name) + " is defined nowhere, so its calls were skipped.";
  }
}

void checkAllIsLowered(mlir::ModuleOp module) {
  if (const std::vector<mlir::Operation*> left = untranslatableOpsOf(module); !left.empty())
    refuse(left.front(), "cannot be compiled: no lowering to LLVM takes it");
}

void runStandardPipeline(llvm::Module& module, llvm::TargetMachine& machine,
                         llvm::OptimizationLevel level, const llvm::PipelineTuningOptions& tuning) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager calls;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(calls);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, calls, modules);
  builder.buildPerModuleDefaultPipeline(level).run(module, modules);
}

void prepareJit() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    hostMachine();
    llvm::sys::DynamicLibrary::LoadLibraryPermanently(nullptr);
    // The runner libraries are beside libMLIR, wherever that has been unpacked.
    Dl_info shared{};
    dladdr(reinterpret_cast<void*>(&mlir::registerAllPasses), &shared);
    for (const QString& library : QString(RUNNER_LIBRARIES).split(','))
      llvm::sys::DynamicLibrary::LoadLibraryPermanently(
          QFile::encodeName(QFileInfo(QFile::decodeName(shared.dli_fname))
                                .dir()
                                .filePath(QFileInfo(library).fileName()))
              .constData());
  });
}

Compiled compile(mlir::ModuleOp module, bool isHeavy, const Symbols& symbols) {
  // LLVM's optimiser takes about a second for ten thousand ops.
  constexpr int mostOpsOptimised = 40'000;
  int ops = 0;
  module.walk([&](mlir::Operation*) { ++ops; });
  const bool optimises = ops <= mostOpsOptimised;

  llvm::orc::JITTargetMachineBuilder host = hostMachine();
  const llvm::CodeGenOptLevel level = !optimises ? llvm::CodeGenOptLevel::None
                                      : isHeavy  ? llvm::CodeGenOptLevel::Default
                                                 : llvm::CodeGenOptLevel::Less;
  auto machine = llvm::cantFail(host.setCodeGenOptLevel(level).createTargetMachine());
  const auto transform = [&, target = machine.get()](llvm::Module* translated) {
    keepOnlyEntry(*translated);
    if (optimises)
      optimise(*translated, *target, isHeavy);
    return llvm::Error::success();
  };
  DiagnosticLog log;
  auto engine = mlir::ExecutionEngine::create(module,
                                              {.transformer = transform,
                                               .jitCodeGenOptLevel = level,
                                               .enableGDBNotificationListener = false,
                                               .enablePerfNotificationListener = false},
                                              std::move(machine));
  if (!engine)
    refuseFor(engine.takeError(), log);
  (*engine)->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap map;
    for (const auto& [name, address] : symbols)
      map[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                           llvm::JITSymbolFlags::Exported};
    return map;
  });
  auto entry = (*engine)->lookup(entrySymbol);
  if (!entry)
    refuseFor(entry.takeError(), log);
  (*engine)->initialize();
  return {std::move(*engine), *entry};
}

void compileAndRun(mlir::ModuleOp module, bool isHeavy, Runtime& runtime, Symbols symbols,
                   const std::function<void()>& onRunning, Execution& execution) {
  checkAllIsLowered(module);
  provideLargeGlobals(module, runtime);
  symbols.insert(runtime.symbols().begin(), runtime.symbols().end());
  skipMissingFunctions(module, symbols, execution.notes);
  const Compiled compiled = compile(module, isHeavy, symbols);
  onRunning();
  QElapsedTimer timer;
  timer.start();
  runtime.run(reinterpret_cast<void (*)()>(compiled.entry));
  execution.milliseconds = elapsedMilliseconds(timer);
}

} // namespace passlens
