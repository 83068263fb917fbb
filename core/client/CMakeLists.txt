passlens_part(passlens_client MOC
  SOURCES
    accuracy_client.cpp backtrace.cpp blame.cpp bug_report.cpp document.cpp drafts.cpp
    engine_process.cpp executor.cpp exporter.cpp fault_trial.cpp files.cpp folder_export.cpp
    layout_client.cpp math_inputs.cpp outputs.cpp page_store.cpp pass_catalog.cpp reducer.cpp
    rewrite_blame.cpp run_comparison.cpp run_files.cpp run_to.cpp selection.cpp session.cpp
    trials.cpp workbench.cpp workbench_inside.cpp workbench_workspace.cpp workspace.cpp
    workspace_file.cpp
  USES passlens_protocol)
