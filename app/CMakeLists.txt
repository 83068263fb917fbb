add_executable(passlens-engine engine_main.cpp)
target_link_libraries(passlens-engine PRIVATE passlens_engine)

find_package(CLI11 REQUIRED)
passlens_part(passlens_cli
  SOURCES
    cli/accuracy.cpp cli/blame.cpp cli/check.cpp cli/command_line.cpp cli/compare.cpp
    cli/explain.cpp cli/export.cpp cli/finished_run.cpp cli/json.cpp cli/problem_printer.cpp
    cli/reduce.cpp cli/request.cpp cli/rewrites.cpp cli/run.cpp cli/run_request.cpp cli/save.cpp
    cli/step.cpp cli/terminal.cpp cli/trace.cpp
  USES passlens_accuracy_view passlens_report
  PRIVATE CLI11::CLI11)

passlens_part(passlens_window MOC
  SOURCES
    window/command_palette.cpp window/commands.cpp window/edit_menu.cpp window/explain_menu.cpp
    window/export_actions.cpp window/export_dialog.cpp window/file_actions.cpp window/file_menu.cpp
    window/go_menu.cpp window/graph_menu.cpp window/help_menu.cpp window/input_menu.cpp
    window/main_window.cpp window/own_pipeline.cpp window/pipeline_menu.cpp window/reduce_actions.cpp
    window/rewrite_menu.cpp window/run_menu.cpp window/run_notices.cpp window/run_status.cpp
    window/sandbox_menu.cpp window/settings.cpp window/view_menu.cpp window/views.cpp
    window/workspace_actions.cpp
  USES passlens_accuracy_view passlens_graph_views passlens_report passlens_results_view
  passlens_widgets)

add_executable(passlens main.cpp)
target_link_libraries(passlens PRIVATE passlens_cli passlens_window)
add_dependencies(passlens passlens-engine)
