# Each function test_NAME of the script is a test.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/installed_test)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
file(STRINGS ${script} functions REGEX "^test_")
foreach(function IN LISTS functions)
  string(REGEX REPLACE "^test_([a-z_]+).*" "\\1" name "${function}")
  add_test(NAME Installed.${name} COMMAND ${script} ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${name})
  # Installing writes a manifest into the build folder.
  set_tests_properties(Installed.${name} PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
