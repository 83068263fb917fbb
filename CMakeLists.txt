cmake_minimum_required(VERSION 3.25)
# LLVM's package runs checks in C.
project(Passlens VERSION 0.1.0 LANGUAGES C CXX)

option(PASSLENS_TESTS "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# moc 6.4 cannot parse a header that includes the standard library before Qt.
find_file(QT_GLOBAL_HEADER QtCore/qglobal.h PATH_SUFFIXES qt6 REQUIRED)
set(CMAKE_AUTOMOC_MOC_OPTIONS --include ${QT_GLOBAL_HEADER})

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Core Gui Widgets Svg)

# Includes are written from the root: "core/model/step.h".
add_library(passlens_options INTERFACE)
target_include_directories(passlens_options INTERFACE ${PROJECT_SOURCE_DIR})
# With __DEPRECATED, libstdc++ 12 warns of its own stable_sort.
target_compile_options(passlens_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -U__DEPRECATED)
target_compile_definitions(passlens_options INTERFACE PASSLENS_VERSION="${PROJECT_VERSION}")

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  add_library(passlens_sanitizers OBJECT tests/support/sanitizers.cpp)
  target_compile_options(passlens_sanitizers PRIVATE -fno-sanitize=all)
  target_link_libraries(passlens_options INTERFACE $<TARGET_OBJECTS:passlens_sanitizers>)
  add_dependencies(passlens_options passlens_sanitizers)
endif()

# passlens_part(NAME [MOC] FOLDERS ... [USES ...] [PRIVATE ...]) is a library of all the sources in
# some folders. A unity build compiles each folder as one file. .ci/layers has the rules for includes.
function(passlens_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "MOC" "" "FOLDERS;USES;PRIVATE")
  add_library(${name} STATIC)
  foreach(group IN LISTS part_FOLDERS)
    # "a+b" is two small folders that are compiled as one.
    string(REPLACE "+" ";" folders ${group})
    list(TRANSFORM folders APPEND "/*.cpp" OUTPUT_VARIABLE source_patterns)
    list(TRANSFORM folders APPEND "/*.h" OUTPUT_VARIABLE header_patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${source_patterns} ${header_patterns})
    target_sources(${name} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${group} group_name)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group_name})
  endforeach()
  target_link_libraries(${name} PUBLIC passlens_options ${part_USES} PRIVATE ${part_PRIVATE})
  set_target_properties(${name} PROPERTIES AUTOMOC ${part_MOC} UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

if(PASSLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
