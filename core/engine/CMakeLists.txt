find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix
  OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(MLIR 22.1 REQUIRED CONFIG HINTS ${llvm_prefix})
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)

add_library(passlens_mlir INTERFACE)
target_include_directories(passlens_mlir SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(passlens_mlir INTERFACE MLIR LLVM)
# MLIR has functions named `emit`.
target_compile_definitions(passlens_mlir INTERFACE QT_NO_KEYWORDS)

passlens_part(passlens_record
  SOURCES
    record/cloning.cpp record/diagnostic_log.cpp record/fingerprint.cpp record/lineage.cpp
    record/op_tracker.cpp record/recording.cpp record/same_ir.cpp record/stamps.cpp
    record/step_changes.cpp
  USES passlens_model passlens_mlir)

# It and the reference are built without MLIR's headers, so they cannot share code with what they judge.
passlens_part(passlens_spec
  SOURCES
    spec/check.cpp spec/layout_rules.cpp spec/number_rules.cpp spec/rules.cpp spec/signature.cpp
    spec/window_rules.cpp
  USES passlens_model)

passlens_part(passlens_stages
  SOURCES
    stages/approximation.cpp stages/bufferization.cpp stages/pad_folding.cpp stages/planner.cpp
    stages/presets.cpp
    stages/validation/constant_checks.cpp stages/validation/demands.cpp
    stages/validation/findings.cpp stages/validation/level_checks.cpp
    stages/validation/mlir_checks.cpp stages/validation/mlir_validator.cpp
    stages/validation/profile_checks.cpp stages/validation/target_env.cpp
    stages/validation/validation.cpp stages/validation/variable_checks.cpp
    stages/validation/window.cpp
  USES passlens_inspect)
# Its MLIR header says `using namespace mlir`, which must not reach the other files.
set_source_files_properties(stages/validation/profile_checks.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

passlens_part(passlens_inspect
  SOURCES
    inspect/constants.cpp inspect/details.cpp inspect/graph.cpp inspect/history.cpp
    inspect/locations.cpp inspect/ordering.cpp inspect/tensors.cpp inspect/tosa_ops.cpp
  USES passlens_record passlens_spec)

passlens_part(passlens_watch
  SOURCES
    watch/half_way.cpp watch/hooks.cpp watch/inside.cpp watch/op_hooks.cpp watch/replay.cpp
    watch/rewrite_log.cpp watch/why_not.cpp watch/work.cpp
  USES passlens_protocol passlens_stages ${CMAKE_DL_LIBS})

passlens_part(passlens_explain
  SOURCES
    explain/approximation_figure.cpp explain/decomposition_figure.cpp explain/element_trace.cpp
    explain/explain.cpp explain/formula.cpp explain/isolation.cpp explain/lowering_figure.cpp
    explain/pad_folding_figure.cpp explain/shape_figure.cpp explain/validation_figure.cpp
  USES passlens_inspect passlens_watch)

passlens_part(passlens_load
  SOURCES
    load/context.cpp load/ignored_attributes.cpp load/input.cpp load/loader.cpp
    load/newer/call_properties.cpp load/newer/named_attributes.cpp load/newer/newer_rules.cpp
    load/old/form_rules.cpp load/old/old_bytecode.cpp load/old/op_edit.cpp
    load/old/operand_attributes.cpp load/old/repair_rules.cpp load/old/stand_in.cpp
    load/old/upgrade.cpp load/tosa_names.cpp load/transcript.cpp
  USES passlens_inspect passlens_stages)

passlens_part(passlens_reference
  SOURCES
    execute/reference/conversions.cpp execute/reference/convolutions.cpp
    execute/reference/elementwise.cpp execute/reference/kernel.cpp execute/reference/movement.cpp
    execute/reference/products.cpp execute/reference/reductions.cpp execute/reference/windows.cpp
  USES passlens_spec Threads::Threads)

passlens_part(passlens_execute
  SOURCES
    execute/entry.cpp execute/execute.cpp execute/failure.cpp execute/freeing.cpp execute/glue.cpp
    execute/guards.cpp execute/host_ops.cpp execute/hosting.cpp execute/jit.cpp execute/keeping.cpp
    execute/lowering.cpp execute/program.cpp execute/runtime.cpp execute/signature.cpp
  USES passlens_inspect passlens_load passlens_reference MLIRExecutionEngineShared)
# printMemrefF32 and its kind, with a comma between them.
set(PASSLENS_RUNNER_LIBRARIES
  "${LLVM_LIBRARY_DIR}/libmlir_c_runner_utils.so.22.1,${LLVM_LIBRARY_DIR}/libmlir_runner_utils.so.22.1"
  CACHE INTERNAL "")
target_compile_definitions(passlens_execute PRIVATE "RUNNER_LIBRARIES=\"${PASSLENS_RUNNER_LIBRARIES}\"")

passlens_part(passlens_engine
  SOURCES
    answers.cpp diagnose/accuracy.cpp diagnose/cutting.cpp diagnose/math_kernel.cpp engine.cpp
    follow/follow_log.cpp follow/follow_tool.cpp follow/op_matching.cpp follow/opt_tool.cpp
    follow/parsed_form.cpp follow/text_recorder.cpp print/constant_texts.cpp print/exports.cpp
    print/listing.cpp print/llvm_ir.cpp print/text_listing.cpp serve/catalog.cpp
    serve/crash_report.cpp serve/printed_output.cpp serve/sandbox.cpp serve/server.cpp
    serve/supervisor.cpp
  USES passlens_execute passlens_explain passlens_layout
  PRIVATE PkgConfig::Seccomp)
