#include "core/engine/codegen/loaded_object.h"

#include "core/engine/execute/failure.h"
#include "core/engine/ir/qt_strings.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/IR/IRBuilder.h>

namespace passlens {
namespace {

constexpr const char* callerSymbol = "passlens_call";
constexpr const char* initializerSymbol = "passlens_initialize";

void throwIf(llvm::Error error) {
  if (error)
    throw failureOf("the code", {},
                    "cannot be loaded: " +
                        toQString(llvm::toString(std::move(error))).simplified());
}

template <class T>
T orThrow(llvm::Expected<T> value) {
  throwIf(value.takeError());
  return std::move(*value);
}

/// Defines a function that calls each callee on the arguments that its own argument points to.
void addCaller(llvm::Module& module, const char* name, llvm::ArrayRef<llvm::Function*> callees) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::PointerType* pointer = builder.getPtrTy();
  auto* caller =
      llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), pointer, false),
                             llvm::GlobalValue::ExternalLinkage, name, module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", caller));
  for (llvm::Function* callee : callees) {
    llvm::SmallVector<llvm::Value*> arguments;
    for (const llvm::Argument& argument : callee->args())
      arguments.push_back(builder.CreateAlignedLoad(
          argument.getType(),
          builder.CreateLoad(
              pointer, builder.CreateConstGEP1_32(pointer, caller->getArg(0), argument.getArgNo())),
          llvm::Align(8)));
    builder.CreateCall(callee, arguments)->setCallingConv(callee->getCallingConv());
  }
  builder.CreateRetVoid();
}

std::vector<llvm::Function*> constructorsOf(llvm::Module& module) {
  std::multimap<unsigned, llvm::Function*> byPriority;
  for (const auto constructor : llvm::orc::getConstructors(module))
    if (constructor.Func)
      byPriority.emplace(constructor.Priority, constructor.Func);
  const auto functions = llvm::make_second_range(byPriority);
  return {functions.begin(), functions.end()};
}

} // namespace

LoadedObject::LoadedObject(LlvmBuild& build, const std::string& entry, const Symbols& symbols)
    : lines_(build.lines()) {
  llvm::Module& module = build.module();
  addCaller(module, callerSymbol, module.getFunction(entry));
  addCaller(module, initializerSymbol, constructorsOf(module));
  if (llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors"))
    list->eraseFromParent();
  bytes_ = build.emitCode(llvm::CodeGenFileType::ObjectFile);
  const llvm::StringRef object(bytes_.constData(), bytes_.size());
  file_ = orThrow(llvm::object::ObjectFile::createObjectFile({object, "step"}));

  jit_ = orThrow(llvm::orc::LLJITBuilder()
                     .setJITTargetMachineBuilder(hostMachine())
                     .setPlatformSetUp(llvm::orc::setUpInactivePlatform)
                     .create());
  llvm::orc::SymbolMap addresses;
  for (const auto& [name, address] : symbols)
    addresses[jit_->mangleAndIntern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                                              llvm::JITSymbolFlags::Exported};
  throwIf(jit_->getProcessSymbolsJITDylib()->define(llvm::orc::absoluteSymbols(addresses)));
  throwIf(jit_->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  const llvm::orc::ExecutorAddr caller = orThrow(jit_->lookup(callerSymbol));
  caller_ = caller.toPtr<void(void**)>();
  initializer_ = orThrow(jit_->lookup(initializerSymbol)).toPtr<void(void**)>();
  for (const llvm::object::SymbolRef symbol : file_->symbols()) {
    if (orThrow(symbol.getName()) == callerSymbol) {
      code_ = *orThrow(symbol.getSection());
      codeBegin_ = caller.getValue() - orThrow(symbol.getValue());
    }
  }
}

// UBSan looks for a signature in front of a function, which compiled code lacks.
__attribute__((no_sanitize("function"))) void LoadedObject::initialize() const {
  initializer_(nullptr);
}

__attribute__((no_sanitize("function"))) void LoadedObject::call(void** arguments) const {
  caller_(arguments);
}

quint64 LoadedObject::hash() const {
  llvm::hash_code hash(0);
  for (const llvm::object::SectionRef section : file_->sections()) {
    const bool isLoaded = section.isText() || section.isData();
    if (isLoaded && orThrow(section.getName()) != ".eh_frame")
      hash = llvm::hash_combine(hash, orThrow(section.getContents()));
    // A call has its target only in a relocation.
    if (const auto target = orThrow(section.getRelocatedSection());
        target != file_->section_end() && target->isText())
      for (const llvm::object::RelocationRef relocation : section.relocations())
        if (relocation.getSymbol() != file_->symbol_end())
          hash = llvm::hash_combine(hash, orThrow(relocation.getSymbol()->getName()));
  }
  return hash;
}

std::map<Position, qint64>
LoadedObject::countBySource(const std::vector<uintptr_t>& addresses) const {
  const std::unique_ptr<llvm::DWARFContext> debugInfo = llvm::DWARFContext::create(*file_);
  const llvm::DWARFDebugLine::LineTable* table =
      debugInfo->getNumCompileUnits() > 0
          ? debugInfo->getLineTableForUnit(debugInfo->getUnitAtIndex(0))
          : nullptr;
  const auto sourceOf = [&](const llvm::DWARFDebugLine::Row& row) {
    return row.EndSequence ? Position() : lines_.subjectAt(row.Line, 0).source;
  };
  std::map<Position, qint64> counts;
  for (const uintptr_t address : addresses) {
    const uint32_t index = table && address != 0
                               ? table->lookupAddress({address - codeBegin_, code_.getIndex()})
                               : UINT32_MAX;
    if (index == UINT32_MAX) {
      ++counts[{}];
      continue;
    }
    // An instruction without a line belongs to the op whose instructions are on both its sides.
    size_t before = index;
    size_t after = index;
    while (before > 0 && table->Rows[before].Line == 0)
      --before;
    while (!table->Rows[after].EndSequence && table->Rows[after].Line == 0)
      ++after;
    const Position source = sourceOf(table->Rows[before]);
    ++counts[source == sourceOf(table->Rows[after]) ? source : Position()];
  }
  return counts;
}

} // namespace passlens
