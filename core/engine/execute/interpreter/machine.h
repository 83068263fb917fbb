#pragma once

// The interpreter is the reference for every dialect but TOSA. Each op is written from its
// documentation, and none calls a folder or a lowering of MLIR's, since those are what it judges.

#include "core/engine/execute/interpreter/values.h"
#include "core/engine/execute/print_log.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/UniqueVector.h>
#include <mlir/IR/AffineMap.h>
#include <mlir/IR/SymbolTable.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

#include <map>
#include <unordered_map>

namespace passlens::interpreter {

/// Thrown when the program must go to the JIT. The reason completes "because".
struct GiveUp {
  QString reason;
  bool isHeavy = false;
};

/// An op counts 1, and so does each element that is made or copied.
inline constexpr int64_t usualBudget = 2'000'000;
/// Only the interpreter can give bounds, so they are worth a longer wait.
inline constexpr int64_t mostWork = 12'000'000;
inline const GiveUp tooMuchWork{"it does more work than the interpreter is allowed", true};

class Machine;

/// Is told of each op that runs.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void before(Machine& machine, mlir::Operation* op) = 0;
  virtual void after(Machine& machine, mlir::Operation* op) = 0;
};

/// Executes one op, and returns its results.
using Handler = std::function<Values(Machine&, mlir::Operation*)>;

class Handlers {
public:
  /// `Op` is the type of the function's second parameter, and `Result` a Value, Values or void.
  template <class Result, class Op>
  void add(Result (*execute)(Machine&, Op)) {
    byName[Op::getOperationName()] = [execute](Machine& machine, mlir::Operation* op) -> Values {
      if constexpr (std::is_void_v<Result>) {
        execute(machine, mlir::cast<Op>(op));
        return {};
      } else {
        return {execute(machine, mlir::cast<Op>(op))};
      }
    };
  }

  template <class... Functions>
  void addEach(Functions... functions) {
    (add(+functions), ...);
  }

  llvm::StringMap<Handler> byName;
  /// These make a handler for one op, which then need not look at the op each time that it runs.
  llvm::StringMap<std::function<Handler(mlir::Operation*)>> makersByName;
};

void addScalarOps(Handlers& handlers);
void addControlOps(Handlers& handlers);
void addTensorOps(Handlers& handlers);
void addMemrefOps(Handlers& handlers);
void addVectorOps(Handlers& handlers);
void addLinalgOps(Handlers& handlers);
void addComplexOps(Handlers& handlers);
void addLlvmOps(Handlers& handlers);
void addCasts(Handlers& handlers);
/// Regroups the bits of a vector or a number into elements of another size.
Values executeBitCast(Machine& machine, mlir::Operation* op);
/// Executes any op that has indexing maps and a body.
Values executeLinalgOp(Machine& machine, mlir::Operation* op);
/// Executes an op with TOSA's reference, and gives up on an op of another dialect.
Values executeTosaOp(Machine& machine, mlir::Operation* op);
/// Calls a function of the program, of the C library or of MLIR's runner libraries.
Values executeCall(Machine& machine, mlir::Operation* op, mlir::FlatSymbolRefAttr name,
                   mlir::ValueRange operands);

/// The state of one interpreted program.
class Machine {
public:
  explicit Machine(PrintLog& log) : printed(log) {}

  Values call(mlir::FunctionOpInterface function, Values arguments);
  /// Runs a region from its entry block, and returns the operands of the terminator that leaves it.
  Values run(mlir::Region& region, Values arguments = {});

  const Value& operator[](mlir::Value value) const { return frame_.at(value); }
  Values operator[](mlir::ValueRange values) const;
  /// Returns null for a value that has not been computed.
  Value* find(mlir::Value value);
  /// Returns an integer that decides an address or a branch, which must be defined.
  int64_t index(mlir::OpFoldResult number) const;
  /// Returns the bits of a number that decides an address or a branch.
  uint64_t decisive(Scalar number) const;
  Indices indices(const auto& numbers) const {
    return llvm::map_to_vector<4>(numbers, [this](auto number) { return index(number); });
  }
  /// Evaluates a map on its dimensions, followed by its symbols.
  Indices evaluate(mlir::AffineMap map, IndexRef operands) const;
  int64_t evaluate(mlir::AffineExpr expression, IndexRef dimensions, IndexRef symbolValues) const;

  /// Makes a dense array.
  Value make(IndexRef sizes, Scalar filler = unwritten);
  Value make(IndexRef sizes, llvm::function_ref<Scalar(IndexRef)> elementAt);
  Value copyOf(const Value& value);
  Value constantOf(mlir::Attribute attribute, mlir::Type type);
  /// Fills in the dynamic extents of a type.
  Indices sizesOf(mlir::ShapedType type, mlir::ValueRange dynamicSizes) const;

  /// These check the position, and that the memory is there.
  Scalar read(const Value& array, IndexRef position) const;
  void write(const Value& array, IndexRef position, Scalar element) const;
  /// Copies all elements between arrays that must have one shape.
  void copy(const Value& from, const Value& to);
  /// Copies a value out of the machine.
  CapturedValue capture(const Value& value, const ElementType& type) const;

  /// Counts work against the budget.
  void charge(int64_t work);
  /// Stops the program at the present op. The predicate follows "arith.divsi at line 3".
  [[noreturn]] void undefined(const QString& predicate) const;
  /// Gives up at the present op, of which the interpreter lacks this form.
  [[noreturn]] void lacks(const QString& form = {}) const;

  PrintLog& printed;
  mlir::SymbolTableCollection symbols;
  std::map<mlir::Operation*, Value> globals;
  /// The position in the innermost linalg op.
  IndexRef iteration;
  std::vector<Observer*> observers;
  int64_t budget = usualBudget;
  bool tracksBounds = false;
  /// Whether the present op is part of a reduction whose order is left open.
  bool isReducing = false;
  /// The storages that have an address, in the order of their addresses.
  std::vector<std::shared_ptr<Storage>> addressed;
  /// A function is an index into these names.
  std::vector<mlir::FlatSymbolRefAttr> functions;
  /// A complex number is an index into these pairs.
  std::vector<std::array<Scalar, 2>> complexNumbers;

private:
  void assign(mlir::Value name, Value&& value);
  void execute(mlir::Operation* op);
  Handler handlerOf(mlir::Operation* op) const;
  /// Marks an undefined number as coming from the present op, unless it comes from an earlier one.
  Scalar traced(Scalar number);
  /// Returns null for a terminator that leaves its region.
  mlir::Block* successorOf(mlir::Operation* terminator, Values& operands) const;
  int64_t checkedOffset(const Value& array, IndexRef position, const char* verb) const;

  llvm::DenseMap<mlir::Value, Value> frame_;
  std::unordered_map<mlir::Operation*, Handler> handlers_;
  llvm::UniqueVector<mlir::Operation*> origins_;
  mlir::Operation* op_ = nullptr;
  int64_t work_ = 0;
  int callDepth_ = 0;
};

/// A pointer, a function and a complex number count as an i64.
ElementType elementTypeIn(mlir::Type type);
inline ElementType elementTypeIn(mlir::Value value) {
  return elementTypeIn(value.getType());
}

inline Value numberOf(int64_t index) {
  return {{static_cast<uint64_t>(index)}};
}

} // namespace passlens::interpreter
