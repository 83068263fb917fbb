// These definitions make the library that turns a tool like mlir-opt into an engine.

#include "core/engine/serve/server.h"

#include <mlir/Tools/mlir-opt/MlirOptMain.h>

#include <unistd.h>

mlir::LogicalResult mlir::MlirOptMain(int /*argc*/, char** /*argv*/, llvm::StringRef /*toolName*/,
                                      DialectRegistry& registry) {
  _exit(passlens::serveInsideTool(registry));
}

mlir::LogicalResult mlir::MlirOptMain(int /*argc*/, char** /*argv*/,
                                      llvm::StringRef /*inputFilename*/,
                                      llvm::StringRef /*outputFilename*/,
                                      DialectRegistry& registry) {
  _exit(passlens::serveInsideTool(registry));
}
