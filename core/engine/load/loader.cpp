#include "core/engine/load/loader.h"

#include "core/model/formats/other_formats.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/Parser/Parser.h>

namespace passlens {
namespace {

mlir::LogicalResult parseText(llvm::MemoryBufferRef text, const mlir::ParserConfig& config,
                              mlir::Block& block, SourcePositions& positions) {
  llvm::SourceMgr sources;
  const unsigned file = sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  mlir::AsmParserState state;
  if (mlir::failed(mlir::parseAsmSourceFile(sources, &block, config, &state)))
    return mlir::failure();
  for (const auto& definition : state.getOpDefs()) {
    const auto [line, column] = sources.getLineAndColumn(definition.loc.Start, file);
    positions[definition.op] = {static_cast<int>(line), static_cast<int>(column)};
  }
  return mlir::success();
}

mlir::LogicalResult parseBytecode(llvm::MemoryBufferRef bytes, const mlir::ParserConfig& config,
                                  mlir::Block& block) {
  // The reader wants the buffer aligned at least as strictly as any resource in it.
  const auto aligned = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytes.getBufferSize(), bytes.getBufferIdentifier(), llvm::Align(4096));
  llvm::copy(bytes.getBuffer(), aligned->getBufferStart());
  return mlir::readBytecodeFile(*aligned, &block, config);
}

} // namespace

bool isMlirBytecode(const QByteArray& source) {
  return mlir::isBytecode({llvm::StringRef(source.constData(), source.size()), ""});
}

SourcePositions positionsInText(mlir::ModuleOp module) {
  mlir::AsmState::LocationMap places;
  // Eliding leaves every op on its line.
  mlir::AsmState state(module,
                       mlir::OpPrintingFlags().elideLargeElementsAttrs().elideLargeResourceString(),
                       &places);
  llvm::raw_null_ostream nowhere;
  module->print(nowhere, state);
  SourcePositions positions;
  for (const auto& [op, place] : places)
    positions[op] = {static_cast<int>(place.first), static_cast<int>(place.second) + 1};
  return positions;
}

LoadedModule loadModule(mlir::MLIRContext& context, const QString& fileName,
                        const QByteArray& source, mlir::FallbackAsmResourceMap& externalResources,
                        bool findsPositions) {
  const std::string name = fileName.toStdString();
  const llvm::MemoryBufferRef buffer(llvm::StringRef(source.constData(), source.size()), name);
  const mlir::Location wholeFile = mlir::FileLineColLoc::get(&context, name, 0, 0);
  const bool isBytecode = mlir::isBytecode(buffer);
  if (!isBytecode && source.contains('\0')) {
    mlir::emitError(wholeFile) << describeBinary(fileName, source).toStdString();
    return LoadedModule();
  }

  const mlir::ParserConfig config(&context, /*verifyAfterParse=*/false, &externalResources);
  mlir::Block block;
  LoadedModule loaded;
  if (mlir::failed(isBytecode ? parseBytecode(buffer, config, block)
                              : parseText(buffer, config, block, loaded.positions)))
    return LoadedModule();
  if (block.empty()) {
    mlir::emitError(wholeFile) << (source.trimmed().isEmpty() ? "the file is empty"
                                                              : "the file holds no operation");
    return LoadedModule();
  }
  loaded.module = mlir::detail::constructContainerOpForParserIfNecessary<mlir::ModuleOp>(
      &block, &context, wholeFile);
  if (isBytecode && loaded.module && findsPositions)
    loaded.positions = positionsInText(*loaded.module);
  return loaded;
}

} // namespace passlens
