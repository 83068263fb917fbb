#include "core/engine/codegen/line_table.h"

#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

#include <map>

namespace passlens {

void LineTable::annotate(mlir::ModuleOp module) {
  constexpr size_t mostColumns = UINT16_MAX;
  const auto file = mlir::StringAttr::get(module.getContext(), "step");
  std::map<Position, size_t> lineOfSource;
  llvm::DenseMap<mlir::Location, mlir::LocationAttr> replacements;
  module->walk([&](mlir::Operation* op) {
    if (mlir::isa<mlir::LLVM::DbgDeclareOp, mlir::LLVM::DbgValueOp, mlir::LLVM::DbgLabelOp>(op))
      return op->erase();
    if (auto global = mlir::dyn_cast<mlir::LLVM::GlobalOp>(op))
      global.removeDbgExprsAttr();
    mlir::LocationAttr& replacement = replacements[op->getLoc()];
    if (!replacement) {
      const Subject subject = subjectIn(op->getLoc());
      const size_t line = lineOfSource.try_emplace(subject.source, lines_.size()).first->second;
      lines_.resize(std::max(lines_.size(), line + 1));
      lines_[line].push_back(subject);
      replacement = mlir::FileLineColLoc::get(
          file, line + 1, lines_[line].size() <= mostColumns ? lines_[line].size() : 0);
    }
    op->setLoc(replacement);
  });
  runOrRefuse(module, "ensure-debug-info-scope-on-llvm-func");
}

Subject LineTable::subjectAt(unsigned line, unsigned column) const {
  if (line == 0 || line > lines_.size())
    return {};
  const std::vector<Subject>& subjects = lines_[line - 1];
  return column > 0 && column <= subjects.size() ? subjects[column - 1]
                                                 : Subject{.source = subjects.front().source};
}

} // namespace passlens
