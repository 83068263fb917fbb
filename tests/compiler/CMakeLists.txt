# A compiler outside Passlens's tree, built as its author would build it.
cmake_minimum_required(VERSION 3.25)
project(Toy LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-fno-rtti -fno-exceptions -Wall -Wextra -Wno-missing-field-initializers -Werror)

find_package(MLIR REQUIRED CONFIG)
find_package(PasslensRecorder REQUIRED CONFIG)

add_executable(toy toy.cpp)
target_include_directories(toy SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(toy PRIVATE MLIRArithDialect MLIRFuncDialect MLIRParser MLIRTransforms Passlens::Recorder)
