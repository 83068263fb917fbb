find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

passlens_part(passlens_widgets MOC
  FOLDERS code+frame+style+ir+source+diff+codegen accuracy figure+graph+headroom+inspector+results
    compare+op_counts+output+pipeline+problems+rewrites+target+timeline+welcome
  USES passlens_client Qt6::Widgets ${QSCINTILLA_LIBRARY}
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg)
