add_executable(passlens-engine engine_main.cpp)
target_link_libraries(passlens-engine PRIVATE passlens_engine)

find_package(CLI11 REQUIRED)
passlens_part(passlens_cli FOLDERS cli USES passlens_widgets PRIVATE CLI11::CLI11)
passlens_part(passlens_window MOC FOLDERS window USES passlens_widgets)

add_executable(passlens main.cpp)
target_link_libraries(passlens PRIVATE passlens_cli passlens_window)
add_dependencies(passlens passlens-engine passlens-detector passlens-hosted passlens-recorder)
