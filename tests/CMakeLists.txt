find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(MLIR_OPT mlir-opt-22 REQUIRED)
find_program(OLD_MLIR_OPT mlir-opt-19 REQUIRED)
find_program(FLANG flang-22 REQUIRED)
find_program(FIR_OPT fir-opt-22 REQUIRED)
find_program(FILE_CHECK FileCheck-22 REQUIRED)
find_program(CLANG clang-22 REQUIRED)
find_program(CHROMIUM chromium REQUIRED)
include(GoogleTest)

# A dialect and passes from outside MLIR, as users have them.
foreach(plugin IN ITEMS demo_plugin fault_planter)
  add_library(${plugin} MODULE plugin/${plugin}.cpp)
  target_link_libraries(${plugin} PRIVATE passlens_options passlens_mlir)
  # mlir-opt loads it too, and has no sanitizer's runtime.
  target_compile_options(${plugin} PRIVATE -fno-sanitize=all)
  target_link_options(${plugin} PRIVATE -fno-sanitize=all)
endforeach()

# A compiler of its own, with the recorder as it is installed. One has static MLIR 22 and lld, and
# the other MLIR 19, which packaging/quickstart unpacks, and GCC.
include(ExternalProject)
set(recorder_prefix ${CMAKE_CURRENT_BINARY_DIR}/recorder)
add_custom_target(install_recorder
  ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR}/packaging --component recorder --prefix ${recorder_prefix} >/dev/null)
set(toy22 -DMLIR_DIR=${MLIR_DIR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
  -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-22)
set(toy19 -DMLIR_DIR=${PROJECT_BINARY_DIR}/../build/mlir-19/usr/lib/llvm-19/lib/cmake/mlir
  -DLLVM_DIR=/usr/lib/llvm-19/lib/cmake/llvm -DCMAKE_CXX_COMPILER=g++)
foreach(toy IN ITEMS toy22 toy19)
  ExternalProject_Add(${toy} SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/compiler
    BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/${toy}
    CMAKE_ARGS ${${toy}} -DCMAKE_PREFIX_PATH=${recorder_prefix} -DCMAKE_CXX_FLAGS=-DNDEBUG
      -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} --no-warn-unused-cli
    DEPENDS install_recorder BUILD_ALWAYS ON INSTALL_COMMAND "")
endforeach()
# This copy is only for clang-tidy.
configure_file(../core/recorder/file/record.h include/passlens/record.h COPYONLY)
add_library(toy_linted OBJECT EXCLUDE_FROM_ALL compiler/toy.cpp)
target_include_directories(toy_linted PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(toy_linted PRIVATE passlens_options passlens_mlir_headers)

add_library(passlens_test_support STATIC
  support/defined_programs.cpp support/programs.cpp support/scratch.cpp)
target_link_libraries(passlens_test_support PUBLIC passlens_model PRIVATE passlens_resources)
add_dependencies(passlens_test_support demo_plugin fault_planter)
target_compile_definitions(passlens_test_support
  PUBLIC CHROMIUM="${CHROMIUM}" CLANG="${CLANG}" FLANG="${FLANG}" FIR_OPT="${FIR_OPT}" FILE_CHECK="${FILE_CHECK}"
  TOY22="${CMAKE_CURRENT_BINARY_DIR}/toy22/toy" TOY19="${CMAKE_CURRENT_BINARY_DIR}/toy19/toy"
  OLD_MLIR_OPT="${OLD_MLIR_OPT}" DEMO_PLUGIN="$<TARGET_FILE:demo_plugin>"
  FAULT_PLANTER="$<TARGET_FILE:fault_planter>"
  DOCS="${PROJECT_SOURCE_DIR}/docs" MLIR_OPT="${MLIR_OPT}" CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

# passlens_tests(NAME SOURCES ... USES ...) is one GoogleTest program.
function(passlens_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;USES")
  add_executable(${name} support/main.cpp ${tests_SOURCES})
  target_link_libraries(${name} PRIVATE passlens_test_support GTest::gmock rapidcheck ${tests_USES})
  add_dependencies(${name} passlens)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

passlens_tests(core_tests
  SOURCES
    cli/check_test.cpp cli/codegen_test.cpp cli/copies_test.cpp cli/scripts_test.cpp cli/compare_test.cpp
    cli/explain_test.cpp cli/export_test.cpp
    cli/formats_test.cpp cli/graph_test.cpp cli/limits_test.cpp cli/logs_test.cpp
    cli/lit_test.cpp cli/outputs_test.cpp cli/record_test.cpp cli/test_command_test.cpp
    cli/report_test.cpp cli/rewrites_test.cpp cli/run_test.cpp cli/sandbox_test.cpp
    cli/sharing_test.cpp cli/statistics_test.cpp cli/step_test.cpp cli/verdicts_test.cpp
    client/document_test.cpp client/files_test.cpp client/session_test.cpp client/task_test.cpp
    client/workspace_test.cpp
    layout/repeats_test.cpp layout/scene_test.cpp model/line_parts_test.cpp
    model/diff_test.cpp model/formats_test.cpp model/long_runs_test.cpp
    model/opt_command_test.cpp model/pipeline_test.cpp model/references_test.cpp
    model/run_lines_test.cpp model/script_handles_test.cpp model/tensor_test.cpp model/timing_test.cpp
    properties/blame_test.cpp properties/networks.cpp
    protocol/round_trip_test.cpp
  USES passlens_client passlens_layout PkgConfig::Zip)

passlens_tests(engine_tests
  SOURCES
    engine/cloning_test.cpp engine/execution_test.cpp engine/figures_test.cpp engine/inspect_test.cpp
    engine/interpreter_test.cpp engine/listing_test.cpp engine/loading_test.cpp
    engine/newer_syntax_test.cpp engine/recorder_test.cpp engine/recording_test.cpp
    fuzz/recording_fuzz.cpp
    engine/reference_test.cpp engine/rules_test.cpp engine/stages_test.cpp engine/tracking_test.cpp
    engine/upgrade_test.cpp engine/validation_test.cpp properties/accuracy_test.cpp
    properties/budget_test.cpp properties/execution_test.cpp properties/export_test.cpp
    properties/findings_test.cpp properties/limit_samples.cpp properties/lineage_test.cpp
    properties/logs_test.cpp properties/networks.cpp properties/rewrites_test.cpp
    properties/rules_test.cpp properties/stage_programs.cpp
  USES passlens_engine)

# The linker takes two types of one name for one, and may give either the other's destructor. In a
# single file, they do not compile.
file(GLOB_RECURSE core_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/*.h)
list(TRANSFORM core_headers REPLACE "(.+)" "#include \"\\1\"\n")
# The engine is built without Qt's keywords, since MLIR has such names.
list(TRANSFORM core_headers REPLACE "(.*/core/client/.*)" "#define signals public\n\\1#undef signals\n")
string(JOIN "" core_includes ${core_headers})
file(CONFIGURE OUTPUT core_headers.cpp CONTENT "${core_includes}")
add_library(core_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/core_headers.cpp)
target_link_libraries(core_headers PRIVATE passlens_client passlens_engine)

foreach(topic IN ITEMS
    codegen compiler disk editing explain faults formats frame graph launch monkey pipeline reading rewrites running
    sharing stepping tabs)
  add_executable(window_${topic}_test window/${topic}_test.cpp)
  target_link_libraries(window_${topic}_test PRIVATE passlens_window passlens_test_support Qt6::Test)
  set_target_properties(window_${topic}_test PROPERTIES AUTOMOC ON)
  add_dependencies(window_${topic}_test passlens)
  add_test(NAME Window.${topic} COMMAND window_${topic}_test -platform offscreen)
endforeach()

add_subdirectory(packaging)

add_executable(passlens-bench bench/bench.cpp bench/execution_bench.cpp bench/graph_bench.cpp
  bench/rewrites_bench.cpp bench/accuracy_bench.cpp bench/faults_bench.cpp
  bench/codegen_bench.cpp bench/compiler_bench.cpp bench/recording_bench.cpp bench/window_bench.cpp)
target_compile_definitions(passlens-bench PRIVATE "RUNNER_LIBRARIES=\"${PASSLENS_RUNNER_LIBRARIES}\"")
target_link_libraries(passlens-bench PRIVATE passlens_window passlens_test_support)
add_dependencies(passlens-bench passlens)

# Without libFuzzer they are still compiled, and so linted.
add_executable(fuzz-seeds fuzz/seeds.cpp)
target_link_libraries(fuzz-seeds PRIVATE passlens_engine passlens_test_support)
foreach(parser IN ITEMS dialect log npy protocol recording)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-${parser} fuzz/entry.cpp fuzz/${parser}_fuzz.cpp)
    target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${parser} OBJECT fuzz/entry.cpp fuzz/${parser}_fuzz.cpp)
  endif()
  target_link_libraries(fuzz-${parser} PRIVATE passlens_engine)
endforeach()
