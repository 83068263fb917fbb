passlens_part(passlens_client MOC
  SOURCES
    backtrace.cpp blame.cpp document.cpp engine_process.cpp executor.cpp exporter.cpp files.cpp
    layout_client.cpp page_store.cpp pass_catalog.cpp selection.cpp session.cpp trials.cpp workbench.cpp
  USES passlens_protocol
  PRIVATE Qt6::Network)
