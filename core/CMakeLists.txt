find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix
  OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(MLIR 22.1 REQUIRED CONFIG HINTS ${llvm_prefix})

add_library(passlens_mlir_headers INTERFACE)
target_include_directories(passlens_mlir_headers SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
add_library(passlens_mlir INTERFACE)
target_link_libraries(passlens_mlir INTERFACE passlens_mlir_headers MLIR LLVM)
# MLIR has functions named `emit`.
target_compile_definitions(passlens_mlir INTERFACE QT_NO_KEYWORDS)

passlens_part(passlens_model
  FOLDERS model/common+model/pipeline+model/run+model/tosa+model/formats
    model/codegen+model/ir+model/execution+model/math+model/tensor+model/text model/log
  USES Qt6::Core)
add_executable(make-op-docs ${PROJECT_SOURCE_DIR}/packaging/op_docs/main.cpp)
target_link_libraries(make-op-docs PRIVATE passlens_options Qt6::Core)
find_program(MLIR_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set(op_files Affine/IR/Affine Arith/IR/Arith Async/IR/Async Bufferization/IR/Bufferization
  Complex/IR/Complex ControlFlow/IR/ControlFlow Func/IR/Func GPU/IR/GPU Index/IR/Index
  LLVMIR/LLVM LLVMIR/LLVMIntrinsic LLVMIR/NVVM LLVMIR/ROCDL Linalg/IR/Linalg Linalg/IR/LinalgRelayout
  Linalg/IR/LinalgStructured MLProgram/IR/MLProgram Math/IR/Math MemRef/IR/MemRef NVGPU/IR/NVGPU
  Quant/IR/Quant SCF/IR/SCF Shape/IR/Shape SparseTensor/IR/SparseTensor Tensor/IR/Tensor Tosa/IR/Tosa
  Transform/IR/Transform Linalg/TransformOps/LinalgTransform UB/IR/UB Vector/IR/Vector)
list(TRANSFORM op_files REPLACE "(.+)" "mlir/Dialect/\\1Ops.td")
list(GET MLIR_INCLUDE_DIRS 0 mlir_headers)
add_custom_command(OUTPUT op_docs_table.cpp
  COMMAND make-op-docs op_docs_table.cpp ${MLIR_TBLGEN} ${mlir_headers} mlir/IR/BuiltinOps.td ${op_files}
  DEPENDS make-op-docs ${MLIR_TBLGEN} VERBATIM)
target_sources(passlens_model PRIVATE op_docs_table.cpp)
target_include_directories(passlens_model SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
# dtl 1.20 has an error in a template method that nothing calls, which Clang finds unless told to wait.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set_source_files_properties(model/text/common_keys.cpp PROPERTIES
    COMPILE_OPTIONS "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()

passlens_part(passlens_os FOLDERS os USES passlens_model)
set(soname "MLIR_SONAME=\"libMLIR.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}\"")
target_compile_definitions(passlens_os PUBLIC ${soname})
passlens_part(passlens_engine_os FOLDERS os/engine USES passlens_os PRIVATE PkgConfig::Seccomp)
passlens_part(passlens_protocol FOLDERS protocol USES passlens_model)

passlens_part(passlens_layout FOLDERS render/layout USES passlens_model PRIVATE PkgConfig::Graphviz)
# Graphviz's headers define macros with everyday names.
set_source_files_properties(render/layout/arrange_with_dot.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
passlens_part(passlens_render FOLDERS render+render/report
  USES passlens_model Qt6::Gui PRIVATE passlens_resources)

passlens_part(passlens_client MOC
  FOLDERS client+client/async+client/process+client/run+client/files client/analysis+client/codegen+client/export
  USES passlens_os passlens_protocol passlens_render Qt6::Concurrent PRIVATE PkgConfig::Zip)

# It has no Qt, so that it can be built into another compiler.
passlens_part(passlens_recorder FOLDERS recorder recorder/snapshots USES passlens_mlir ${CMAKE_DL_LIBS})

# passlens_preloaded(NAME SOURCES...) is a library that Passlens preloads into another program.
function(passlens_preloaded name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE passlens_options)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/passlens/preload)
endfunction()

passlens_preloaded(passlens-detector recorder/preload/detector.cpp)
target_compile_definitions(passlens-detector PRIVATE ${soname})
target_compile_options(passlens-detector PRIVATE -fno-sanitize=all)
target_link_options(passlens-detector PRIVATE -fno-sanitize=all LINKER:--as-needed)

# It links no MLIR, but takes that of the compiler, which may have been built without RTTI.
file(GLOB recorder_sources CONFIGURE_DEPENDS recorder/*.cpp recorder/file/*.cpp)
passlens_preloaded(passlens-recorder recorder/preload/pass_manager_hook.cpp ${recorder_sources})
target_compile_definitions(passlens-recorder PRIVATE PASSLENS_PRELOADED)
target_compile_options(passlens-recorder PRIVATE -fno-rtti -fno-exceptions -fno-sanitize=all)
target_link_libraries(passlens-recorder PRIVATE passlens_mlir_headers)
target_link_options(passlens-recorder PRIVATE -fno-sanitize=all
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/recorder/preload/exports.map)

# These are built without MLIR's headers, so they cannot share code with what they judge.
passlens_part(passlens_reference FOLDERS engine/tosa/spec engine/tosa/reference
  USES passlens_model Threads::Threads)

passlens_part(passlens_engine
  FOLDERS engine+engine/serve+engine/sources engine/ir+engine/load+engine/passes engine/queries
    engine/figures+engine/tosa/figures engine/execute+engine/tosa engine/math engine/tosa/upgrade
    engine/tosa/validation engine/execute/interpreter engine/recording engine/codegen
  USES passlens_engine_os passlens_layout passlens_protocol passlens_recorder passlens_reference
    MLIRExecutionEngineShared)
# Its MLIR header says `using namespace mlir`, which must not reach the other files.
set_source_files_properties(engine/tosa/validation/profile_checks.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The libraries of printMemrefF32 and its kind, with a comma between them.
set(PASSLENS_RUNNER_LIBRARIES
  "${LLVM_LIBRARY_DIR}/libmlir_c_runner_utils.so.22.1,${LLVM_LIBRARY_DIR}/libmlir_runner_utils.so.22.1"
  CACHE INTERNAL "")
target_compile_definitions(passlens_engine PRIVATE "RUNNER_LIBRARIES=\"${PASSLENS_RUNNER_LIBRARIES}\"")

passlens_preloaded(passlens-hosted engine/hosted/opt_main_hooks.cpp)
set_target_properties(passlens-hosted PROPERTIES OUTPUT_NAME passlens-engine)
target_link_libraries(passlens-hosted PRIVATE passlens_engine)
target_link_options(passlens-hosted PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/recorder/preload/exports.map)
