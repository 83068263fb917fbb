#include "core/recorder/address_fingerprint.h"

#include <llvm/ADT/bit.h>

namespace passlens {
namespace {

size_t hashOf(mlir::Operation* op) {
  size_t hash = op->hashProperties();
  const auto add = [&](const void* pointer) {
    hash = llvm::rotl((hash ^ reinterpret_cast<uintptr_t>(pointer)) * 0x9E3779B97F4A7C15, 29);
  };
  for (const void* part : std::initializer_list<const void*>{
           op, op->getBlock(), op->getName().getAsOpaquePointer(),
           op->getRawDictionaryAttrs().getAsOpaquePointer(), op->getLoc().getAsOpaquePointer()})
    add(part);
  for (const mlir::Value operand : op->getOperands())
    add(operand.getAsOpaquePointer());
  for (const mlir::Type type : op->getResultTypes())
    add(type.getAsOpaquePointer());
  for (const mlir::Block* successor : op->getSuccessors())
    add(successor);
  for (mlir::Region& region : op->getRegions()) {
    add(&region);
    for (mlir::Block& block : region) {
      add(&block);
      for (const mlir::BlockArgument argument : block.getArguments())
        for (const void* part : std::initializer_list<const void*>{
                 argument.getAsOpaquePointer(), argument.getType().getAsOpaquePointer(),
                 argument.getLoc().getAsOpaquePointer()})
          add(part);
    }
  }
  return hash;
}

} // namespace

AddressFingerprint addressFingerprintOf(mlir::Operation* root) {
  AddressFingerprint fingerprint;
  root->walk([&](mlir::Operation* op) { fingerprint.push_back(hashOf(op)); });
  return fingerprint;
}

bool isUntouched(mlir::Operation* root, const AddressFingerprint& fingerprint) {
  auto next = fingerprint.begin();
  const mlir::WalkResult walk = root->walk([&](mlir::Operation* op) {
    if (next == fingerprint.end() || *next != hashOf(op))
      return mlir::WalkResult::interrupt();
    ++next;
    return mlir::WalkResult::advance();
  });
  return !walk.wasInterrupted() && next == fingerprint.end();
}

} // namespace passlens
