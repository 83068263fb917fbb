find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

passlens_part(passlens_model
  SOURCES
    accuracy.cpp breakpoint.cpp demands.cpp export_format.cpp figure.cpp finding.cpp
    formats/dumps.cpp formats/log_steps.cpp formats/other_formats.cpp formats/reading.cpp
    formats/run_lines.cpp formats/sketch.cpp formats/splice.cpp formats/test_file.cpp history.cpp
    listing.cpp opt_command.cpp opt_script.cpp opt_spelling.cpp pipeline.cpp problem.cpp rewrite.cpp
    sarif.cpp scene.cpp shell_words.cpp
    size_limits.cpp step.cpp step_pairs.cpp target.cpp tensor/comparison.cpp tensor/distribution.cpp
    tensor/element_type.cpp tensor/inputs.cpp tensor/npy.cpp tensor/tensor.cpp text/common_keys.cpp
    text/diff.cpp text/long_runs.cpp text/page.cpp text/references.cpp text/tokens.cpp verdict.cpp
  USES Qt6::Core)
target_include_directories(passlens_model SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
# dtl 1.20 has an error in a template method that nothing calls, which Clang finds unless told to wait.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set_source_files_properties(text/common_keys.cpp PROPERTIES
    COMPILE_OPTIONS "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()
