add_executable(passlens-engine engine_main.cpp)
target_link_libraries(passlens-engine PRIVATE passlens_engine)

find_package(CLI11 REQUIRED)
passlens_part(passlens_cli
  SOURCES
    cli/check.cpp cli/command_line.cpp cli/export.cpp cli/json.cpp cli/problem_printer.cpp
    cli/request.cpp cli/step.cpp cli/terminal.cpp
  USES passlens_client
  PRIVATE CLI11::CLI11)

add_executable(passlens main.cpp)
target_link_libraries(passlens PRIVATE passlens_cli)
add_dependencies(passlens passlens-engine)

install(TARGETS passlens passlens-engine)
