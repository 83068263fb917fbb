# After find_package(MLIR), this gives the target Passlens::Recorder. It is built from source, against
# that MLIR, and with the flags of the project that uses it.
if(TARGET Passlens::Recorder)
  return()
endif()
if(NOT TARGET MLIRPass)
  message(FATAL_ERROR "Find MLIR before PasslensRecorder.")
endif()

# The hooks define functions of MLIR 22, and need a linker with --wrap. A shared libMLIR 22 needs
# none here, since `passlens record` preloads them.
get_target_property(passlens_mlir_type MLIRPass TYPE)
if(LLVM_VERSION_MAJOR EQUAL 22 AND passlens_mlir_type STREQUAL "STATIC_LIBRARY" AND
   CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT MLIR_LINK_MLIR_DYLIB)
  set(passlens_can_wrap ON)
else()
  set(passlens_can_wrap OFF)
endif()
option(PASSLENS_RECORDER_HOOKS "See the outcomes of patterns, and not only their tries" ${passlens_can_wrap})
set(PASSLENS_RECORDER_MLIR MLIRPass MLIRTransformUtils CACHE STRING "The MLIR libraries to link, or MLIR for the shared one")

function(passlens_add_recorder root)
  file(GLOB sources CONFIGURE_DEPENDS ${root}/core/recorder/*.cpp ${root}/core/recorder/file/*.cpp)
  set(hooks ${sources})
  list(FILTER hooks INCLUDE REGEX "_hooks\\.cpp$")
  list(REMOVE_ITEM sources ${hooks})
  add_library(passlens_recorder STATIC)
  add_library(Passlens::Recorder ALIAS passlens_recorder)
  target_include_directories(passlens_recorder INTERFACE ${root}/include)
  target_link_libraries(passlens_recorder PUBLIC ${PASSLENS_RECORDER_MLIR} ${CMAKE_DL_LIBS})
  set(targets passlens_recorder)

  if(PASSLENS_RECORDER_HOOKS AND NOT PASSLENS_RECORDER_MLIR STREQUAL "MLIR")
    add_library(passlens_hooks OBJECT ${hooks})
    target_compile_options(passlens_hooks PRIVATE -fno-lto)
    list(APPEND targets passlens_hooks)
    set(made ${CMAKE_CURRENT_BINARY_DIR}/passlens_wrapped)
    add_custom_command(OUTPUT ${made}.o ${made}.cpp ${made}.flags
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DMADE=${made}
        -DHOOKS=$<TARGET_OBJECTS:passlens_hooks> -P ${root}/WrapHooks.cmake
      DEPENDS passlens_hooks $<TARGET_OBJECTS:passlens_hooks> ${root}/WrapHooks.cmake VERBATIM)
    target_sources(passlens_recorder PRIVATE ${made}.o ${made}.cpp)
    target_compile_definitions(passlens_recorder PRIVATE PASSLENS_WRAPS)
    target_link_options(passlens_recorder INTERFACE @${made}.flags)
  else()
    list(FILTER sources EXCLUDE REGEX "(interposition|mid_pass_clone)\\.cpp$")
    target_compile_definitions(passlens_recorder PRIVATE PASSLENS_NO_HOOKS)
  endif()

  target_sources(passlens_recorder PRIVATE ${sources})
  foreach(target IN LISTS targets)
    target_include_directories(${target} PRIVATE ${root})
    target_include_directories(${target} SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
    target_compile_features(${target} PRIVATE cxx_std_17)
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
    if(NOT LLVM_ENABLE_RTTI)
      target_compile_options(${target} PRIVATE -fno-rtti)
    endif()
  endforeach()
endfunction()

passlens_add_recorder(${CMAKE_CURRENT_LIST_DIR})
