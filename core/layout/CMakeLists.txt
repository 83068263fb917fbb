find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc)

passlens_part(passlens_layout
  SOURCES
    arrange_in_rows.cpp arrange_with_dot.cpp cutting.cpp outline.cpp reach.cpp routes.cpp
    scene_maker.cpp stacking.cpp
  USES passlens_model
  PRIVATE PkgConfig::Graphviz)
# Graphviz's headers define macros with everyday names.
set_source_files_properties(arrange_with_dot.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
