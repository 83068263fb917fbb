#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <QtGlobal>

#include <span>
#include <vector>

namespace passlens {

/// Which ops of a module are printed alike, but for the names of values and blocks and the elements
/// of a constant. Such ops have one form.
struct Repeats {
  enum class Role {
    /// Its blocks hold the parts that follow.
    Opened,
    /// It is printed with all that it holds, and is not compared with others.
    Single,
    /// It has a form, which takes in all that it holds.
    Formed,
    /// The line that starts a block other than the first. It has a form too.
    Label
  };

  struct Part {
    Role role;
    /// Null for a label.
    mlir::Operation* op = nullptr;
    /// The one that it is in, or starts.
    mlir::Block* block = nullptr;
    /// Whether it has a form, and what stands before it in its region has none.
    bool startsRun = false;
    int form = 0;
    bool isFirstOfForm = false;
    /// See `valuesOf`.
    int firstValue = 0;
    int valueCount = 0;
    /// Of a formed op that only holds a constant.
    mlir::ElementsAttr elements;
  };

  /// Those that a part with a form defines or uses, in an order that is the same for all of its
  /// form.
  std::span<const mlir::Value> valuesOf(const Part& part) const {
    return std::span(values).subspan(part.firstValue, part.valueCount);
  }

  /// In the order of the text. Forms are numbered in the order of their first parts.
  std::vector<Part> parts;
  std::vector<mlir::Value> values;
  /// The ops in the second and later parts of each form.
  qint64 repeatedOps = 0;
  qint64 otherOps = 0;
};

/// Nothing if the module has an op whose printer might look beyond the op.
std::optional<Repeats> repeatsIn(mlir::ModuleOp module);

} // namespace passlens
