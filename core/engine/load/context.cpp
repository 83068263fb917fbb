#include "core/engine/load/context.h"

#include "core/engine/ir/diagnostics.h"
#include "core/engine/math/math.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/Dialect/IRDL/IRDLLoading.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/Remarks.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Target/LLVMIR/Dialect/All.h>
#include <mlir/Tools/Plugins/DialectPlugin.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include <QFileInfo>

#include <mutex>

namespace passlens {

namespace {

const mlir::DialectRegistry* dialectsOfHost = nullptr;

template <class Plugin>
Result<> loadEach(const QStringList& paths, const auto& use) {
  for (const QString& path : paths) {
    // The loader would look for a bare file name only among the system's libraries.
    const QFileInfo file(path);
    auto plugin = Plugin::load((file.exists() ? file.absoluteFilePath() : path).toStdString());
    if (!plugin)
      return Error{
          QString::fromStdString("cannot load a plugin: " + llvm::toString(plugin.takeError()))};
    use(*plugin);
  }
  return {};
}

Result<> loadIrdl(const QString& path, mlir::MLIRContext& context) {
  DiagnosticLog log;
  const auto dialects = mlir::parseSourceFile<mlir::ModuleOp>(path.toStdString(), &context);
  if (dialects && mlir::succeeded(mlir::irdl::loadDialects(*dialects)))
    return {};
  const Diagnostic cause = diagnosticsIn(path, log).value(0);
  const Position place = cause.subject.source;
  return Error{QString("cannot load the IRDL file '%1'%2: %3")
                   .arg(path, place ? QString(", line %1").arg(place.line) : "", cause.message)};
}

} // namespace

void useDialectsOfHost(const mlir::DialectRegistry& dialects) {
  dialectsOfHost = &dialects;
}

bool isHosted() {
  return dialectsOfHost != nullptr;
}

void registerPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    // A tool has registered the passes that it wants.
    if (!isHosted())
      mlir::registerAllPasses();
    mlir::registerPass(createSwapSliceOfPadPass);
    mlir::registerPass(createApproximateMathPass);
  });
}

std::unique_ptr<mlir::MLIRContext> makeContext(Dialects dialects) {
  registerPasses();
  mlir::DialectRegistry registry;
  if (isHosted() && dialects == Dialects::OfRun) {
    dialectsOfHost->appendTo(registry);
  } else {
    mlir::registerAllDialects(registry);
    mlir::registerAllExtensions(registry);
  }
  mlir::registerAllToLLVMIRTranslations(registry);
  auto context = std::make_unique<mlir::MLIRContext>(registry);
  context->allowUnregisteredDialects();
  DiagnosticLog::attachTo(*context);
  return context;
}

Result<> loadPassPlugins(const LoadOptions& options) {
  registerPasses();
  return loadEach<mlir::PassPlugin>(options.passPlugins, [](const mlir::PassPlugin& plugin) {
    plugin.registerPassRegistryCallbacks();
  });
}

Result<std::unique_ptr<mlir::MLIRContext>> makeContextWith(const LoadOptions& options) {
  auto context = makeContext(Dialects::OfRun);
  // A pass's optimization remarks are dropped unless they are asked for.
  std::ignore = mlir::remark::enableOptimizationRemarks(
      *context, nullptr, std::make_unique<mlir::remark::RemarkEmittingPolicyAll>(),
      {".*", ".*", ".*", ".*", ".*"}, /*printAsEmitRemarks=*/true);
  mlir::DialectRegistry registry;
  if (auto loaded =
          loadEach<mlir::DialectPlugin>(options.dialectPlugins,
                                        [&](const mlir::DialectPlugin& plugin) {
                                          plugin.registerDialectRegistryCallbacks(registry);
                                        });
      !loaded)
    return loaded.error();
  context->appendDialectRegistry(registry);
  if (auto loaded = options.irdlFile.isEmpty() ? Result<>() : loadIrdl(options.irdlFile, *context);
      !loaded)
    return loaded.error();
  return context;
}

} // namespace passlens
