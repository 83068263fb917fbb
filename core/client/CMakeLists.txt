passlens_part(passlens_client MOC
  SOURCES
    backtrace.cpp blame.cpp bug_report.cpp
    document.cpp engine_process.cpp executor.cpp exporter.cpp fault_trial.cpp
    files.cpp
    layout_client.cpp page_store.cpp pass_catalog.cpp reducer.cpp
    rewrite_blame.cpp
    run_to.cpp
    selection.cpp session.cpp trials.cpp workbench.cpp
    workbench_inside.cpp
  USES passlens_protocol
  PRIVATE Qt6::Network)
