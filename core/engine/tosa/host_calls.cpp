// A value that host ops give or take lives in a numbered slot of the runtime. It is copied to or
// from a tensor of the compiled program only if other ops touch it too. Host ops that follow each
// other are one call, so a model of TOSA alone compiles to almost nothing. cond_if and while_loop
// become scf ops without values, whose bodies copy between slots.

#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/tosa/host_rules.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>

namespace passlens {
namespace {

class HostCallWriter {
public:
  HostCallWriter(HostOps& hostOps, Glue& glue)
      : hostOps_(hostOps), glue_(glue), runtime_(glue.runtime()) {}

  void convert(mlir::Operation* function) {
    function->walk([&](mlir::tosa::ApplyScaleOp scale) {
      if (!mlir::isa<mlir::TensorType>(scale.getType()))
        callApplyScale(scale, glue_);
    });
    bool hasHostOps = false;
    function->walk([&](mlir::Operation* op) {
      hasHostOps |= isHostOp(op, hostOps_);
      for (const mlir::Value result : op->getResults())
        planRelease(result);
    });
    if (!hasHostOps)
      return;
    mlir::Region& body = function->getRegion(0);
    for (mlir::Block& block : body) {
      convertBlock(block, false);
      glue_.moveBefore(block.getTerminator());
      if (block.hasNoSuccessors())
        schedule([&runtime = runtime_] { runtime.leaveFunction(); });
    }
    glue_.setInsertionPointToStart(&body.front());
    batch_.reset();
    schedule([&runtime = runtime_] { runtime.enterFunction(); });
    batch_.reset();
    for (mlir::Operation* op : replaced_)
      op->dropAllReferences();
    for (mlir::Operation* op : std::exchange(replaced_, {}))
      op->erase();
  }

private:
  using Slots = std::vector<int>;

  int slotOf(mlir::Value value) { return slots_.try_emplace(value, slotCount_++).first->second; }

  Slots slotsOf(mlir::ValueRange values) {
    Slots slots;
    for (const mlir::Value value : values)
      slots.push_back(slotOf(value));
    return slots;
  }

  /// Plans to free a value's slot after its last host use, unless a sibling block uses the value.
  void planRelease(mlir::Value value) {
    mlir::Operation* last = nullptr;
    for (mlir::Operation* user : value.getUsers()) {
      mlir::Operation* outer = value.getParentBlock()->findAncestorOpInBlock(*user);
      if (!outer)
        return;
      last = isHostOp(user, hostOps_) && (!last || last->isBeforeInBlock(outer)) ? outer : last;
    }
    if (last || isHostOp(value.getDefiningOp(), hostOps_))
      releasedAfter_[last ? last : value.getDefiningOp()].push_back(slotOf(value));
  }

  void schedule(std::function<void()> work) {
    if (!batch_) {
      batch_ = std::make_shared<std::vector<std::function<void()>>>();
      glue_.callTask([batch = batch_](const Runtime::Words&) {
        for (const auto& each : *batch)
          each();
        return 0;
      });
    }
    batch_->push_back(std::move(work));
  }

  void scheduleRule(HostRule rule, const Slots& from, const Slots& to) {
    schedule([&runtime = runtime_, rule = std::move(rule), from, to] {
      QList<Tensor> operands;
      for (const int slot : from)
        operands += runtime.slot(slot);
      for (const auto [slot, result] : llvm::zip(to, rule(std::move(operands))))
        runtime.slot(slot) = result;
    });
  }

  void scheduleCopy(mlir::ValueRange from, mlir::ValueRange to) {
    scheduleRule([](QList<Tensor> values) { return values; }, slotsOf(from), slotsOf(to));
  }

  /// Copies a value of the compiled program into its slot, if host ops use it.
  void fillSlotOf(mlir::Value value) {
    const auto user = llvm::find_if(value.getUsers(),
                                    [&](mlir::Operation* op) { return isHostOp(op, hostOps_); });
    if (user == value.getUsers().end())
      return;
    if (!elementTypeOf(value.getType()) || !mlir::isa<mlir::TensorType>(value.getType()))
      refuse(*user, "takes a " + printed(value.getType()) +
                        " from another dialect, which cannot be executed");
    batch_.reset();
    glue_.send(value, [&runtime = runtime_, slot = slotOf(value)](Tensor tensor) {
      runtime.slot(slot) = std::move(tensor);
    });
  }

  /// Copies a value from its slot into the compiled program, if compiled ops use it.
  void fetchFromSlot(mlir::Value value) {
    mlir::Value fetched;
    for (mlir::OpOperand& use : llvm::make_early_inc_range(value.getUses())) {
      if (isHostOp(use.getOwner(), hostOps_))
        continue;
      // An unranked tensor has the rank that its user casts it to.
      const bool isCast =
          mlir::isa<mlir::tensor::CastOp>(use.getOwner()) && !shapeOf(value.getType());
      const auto type = mlir::dyn_cast<mlir::RankedTensorType>(
          isCast ? use.getOwner()->getResult(0).getType() : value.getType());
      if (!type)
        refuse(use.getOwner(),
               "takes a " + printed(value.getType()) +
                   " from TOSA, which cannot be executed; tosa-infer-shapes may help");
      if (!fetched || fetched.getType() != type)
        fetched =
            glue_.receive(type, [&runtime = runtime_, slot = slotOf(value)]() -> const Tensor& {
              return runtime.slot(slot);
            });
      batch_.reset();
      use.set(fetched);
    }
  }

  void convertBlock(mlir::Block& block, bool hasArgumentsInSlots) {
    const auto ops = llvm::to_vector(llvm::make_pointer_range(block));
    batch_.reset();
    glue_.setInsertionPointToStart(&block);
    for (const mlir::Value argument : block.getArguments())
      hasArgumentsInSlots ? fetchFromSlot(argument) : fillSlotOf(argument);
    for (mlir::Operation* op : ops) {
      if (op->hasTrait<mlir::OpTrait::IsTerminator>())
        break;
      isHostOp(op, hostOps_) ? convertHostOp(op) : convertOtherOp(op);
      if (const Slots slots = releasedAfter_.lookup(op); !slots.empty())
        schedule([&runtime = runtime_, slots] {
          std::ranges::for_each(slots, [&](int slot) { runtime.release(slot); });
        });
    }
    batch_.reset();
  }

  void convertOtherOp(mlir::Operation* op) {
    for (mlir::Region& region : op->getRegions())
      for (mlir::Block& block : region)
        convertBlock(block, false);
    batch_.reset();
    glue_.moveAfter(op);
    for (const mlir::Value result : op->getResults())
      fillSlotOf(result);
  }

  void convertHostOp(mlir::Operation* op) {
    glue_.moveBefore(op);
    if (mlir::isa<mlir::tosa::IfOp>(op))
      convertIf(op);
    else if (mlir::isa<mlir::tosa::WhileOp>(op))
      convertWhile(op);
    else
      scheduleRule(hostOps_.isMarker(op) ? hostOps_.ruleOf(op) : hostRuleFor(op, glue_),
                   slotsOf(op->getOperands()), slotsOf(op->getResults()));
    replaced_.push_back(op);
    glue_.moveBefore(op);
    for (const mlir::Value result : op->getResults())
      fetchFromSlot(result);
  }

  mlir::Value conditionIn(mlir::Value tensor) {
    batch_.reset();
    return mlir::arith::TruncIOp::create(
        glue_, glue_.getI1Type(),
        glue_.callTask([&runtime = runtime_, slot = slotOf(tensor)](const Runtime::Words&) {
          return runtime.slot(slot).integer(0);
        }));
  }

  /// Moves a TOSA region's code to the end of `target`, and returns what it yields.
  mlir::ValueRange inlineRegion(mlir::Region& region, mlir::ValueRange arguments,
                                mlir::Block* target) {
    mlir::Block& block = region.front();
    batch_.reset();
    glue_.setInsertionPointToEnd(target);
    if (block.getNumArguments() > 0)
      scheduleCopy(arguments, block.getArguments());
    convertBlock(block, true);
    target->getOperations().splice(target->end(), block.getOperations(), block.begin(),
                                   block.getTerminator()->getIterator());
    glue_.setInsertionPointToEnd(target);
    return block.getTerminator()->getOperands();
  }

  void convertIf(mlir::Operation* op) {
    auto branch = mlir::scf::IfOp::create(glue_, mlir::TypeRange(), conditionIn(op->getOperand(0)),
                                          true, true);
    for (const unsigned side : {0, 1}) {
      scheduleCopy(inlineRegion(op->getRegion(side), op->getOperands().drop_front(),
                                &branch->getRegion(side).front()),
                   op->getResults());
      mlir::scf::YieldOp::create(glue_);
    }
    batch_.reset();
  }

  /// The results' slots carry the values from one round to the next.
  void convertWhile(mlir::Operation* op) {
    scheduleCopy(op->getOperands(), op->getResults());
    auto loop = mlir::scf::WhileOp::create(glue_, mlir::TypeRange(), mlir::ValueRange());
    const mlir::Value goesOn = conditionIn(
        inlineRegion(op->getRegion(0), op->getResults(), &loop.getBefore().emplaceBlock()).front());
    mlir::scf::ConditionOp::create(glue_, goesOn, mlir::ValueRange());
    scheduleCopy(inlineRegion(op->getRegion(1), op->getResults(), &loop.getAfter().emplaceBlock()),
                 op->getResults());
    mlir::scf::YieldOp::create(glue_);
    batch_.reset();
  }

  HostOps& hostOps_;
  Glue& glue_;
  Runtime& runtime_;
  llvm::DenseMap<mlir::Value, int> slots_;
  int slotCount_ = 0;
  llvm::DenseMap<mlir::Operation*, Slots> releasedAfter_;
  /// The work of the latest host call. More can join it until a compiled op comes between.
  std::shared_ptr<std::vector<std::function<void()>>> batch_;
  std::vector<mlir::Operation*> replaced_;
};

} // namespace

bool isHostOp(mlir::Operation* op, const HostOps& hostOps) {
  return op->getName().getDialectNamespace() == "tosa" || hostOps.isMarker(op);
}

void replaceByHostCalls(mlir::ModuleOp module, HostOps& hostOps, Glue& glue) {
  for (mlir::FunctionOpInterface function :
       llvm::to_vector(module.getOps<mlir::FunctionOpInterface>()))
    if (!function.isExternal())
      HostCallWriter(hostOps, glue).convert(function);
}

} // namespace passlens
