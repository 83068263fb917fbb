#include "core/recorder/snapshots/hook_check.h"

#include "core/recorder/interposition.h"
#include "core/recorder/rewrite_log.h"
#include "core/recorder/snapshots/lineage.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/Passes.h>

namespace passlens {
namespace {

std::vector<std::string> unseenRewriteKinds(mlir::MLIRContext& context) {
  const auto module = mlir::parseSourceString<mlir::ModuleOp>(R"(func.func @f(%x: i8) -> i8 {
    %one = arith.constant 1 : i8
    %dead = arith.muli %x, %x : i8
    %same = arith.muli %x, %one : i8
    %next = arith.addi %same, %one : i8
    %last = arith.addi %next, %one : i8
    return %last : i8
  })",
                                                              &context);
  const Lineage noLineage;
  OpTracker tracker(noLineage.sourceFinder(), *module);
  RewriteLog log(tracker, {});
  mlir::PassManager manager(&context);
  manager.addPass(mlir::createCanonicalizerPass());
  const SideReplay aside;
  log.watch([&] { std::ignore = manager.run(*module); });

  std::vector<std::string> unseen{"patterns", "folds", "erasures"};
  for (const RewriteLog::Event& event : log.events())
    unseen[static_cast<size_t>(event.attempt.kind)].clear();
  std::erase(unseen, "");
  return unseen;
}

bool seesBuiltOps(mlir::MLIRContext& context) {
  mlir::OpBuilder builder(&context);
  const mlir::Location location = mlir::NameLoc::get(builder.getStringAttr("trial"));
  const mlir::OwningOpRef<mlir::ModuleOp> outer = mlir::ModuleOp::create(location);
  Lineage lineage;
  OpTracker tracker(lineage.sourceFinder());
  tracker.startFrom(lineage.adoptInput(*outer, SourcePositions()));
  const OpTracker::Scope tracking(tracker, OpTracker::Scope::Threads::This);
  builder.setInsertionPointToStart(outer.get().getBody());
  return OpTracker::originByAddress(mlir::ModuleOp::create(builder, location)) != OpId::None;
}

} // namespace

std::string checkHooks() {
  const std::string lead = "This build of libMLIR hides ";
  if (!missingHooks().empty())
    return lead + llvm::join(missingHooks(), ", ") + ", so rewrites may be missing.";
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  if (const auto unseen = unseenRewriteKinds(context); !unseen.empty())
    return lead + "these kinds of rewrite: " + llvm::join(unseen, ", ") + '.';
  if (!seesBuiltOps(context))
    return lead + "the ops that are built, so their origins are less sure.";
  if (!ConversionState::isReadable())
    return lead + "what a conversion has replaced, so such ops stay in view.";
  return {};
}

} // namespace passlens
