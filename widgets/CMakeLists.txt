find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

passlens_part(passlens_widget_base MOC
  SOURCES
    code/code_edit.cpp code/code_pane.h code/find_bar.cpp code/highlighter.cpp code/loaded_text.cpp
    code/name_navigator.cpp frame/controls.cpp frame/notice_bar.cpp frame/pane.cpp style/icons.cpp
    style/theme.cpp
  USES passlens_client Qt6::Widgets ${QSCINTILLA_LIBRARY}
  PRIVATE passlens_resources Qt6::Svg)

# Graphs and figures as shapes and as files, for the window and the command line.
passlens_part(passlens_drawing
  SOURCES
    figure/figure_drawing.cpp graph/dot_text.cpp graph/drawing.cpp graph/graph_export.cpp
    graph/painter_canvas.cpp graph/svg_canvas.cpp
  USES passlens_widget_base)

passlens_part(passlens_report
  SOURCES
    report/code_markup.cpp report/graph_markup.cpp report/markup.cpp report/message_markup.cpp
    report/report_export.cpp report/report_page.cpp report/report_style.cpp
  USES passlens_drawing)

passlens_part(passlens_graph_views MOC
  SOURCES
    figure/figure_panel.cpp graph/graph_view.cpp graph/graph_viewport.cpp graph/minimap.cpp
    graph/overview.cpp graph/picture.cpp headroom/headroom_view.cpp inspector/explain_view.cpp
    inspector/facts_tree.cpp inspector/histogram.cpp inspector/history_tree.cpp
    inspector/inspector_view.cpp inspector/why_not_view.cpp
  USES passlens_drawing)

find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
passlens_part(passlens_accuracy_view MOC
  SOURCES
    accuracy/accuracy_plot.cpp accuracy/accuracy_view.cpp
  USES passlens_widget_base
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg)

passlens_part(passlens_results_view MOC
  SOURCES
    results/heat_map.cpp results/input_chooser.cpp results/results_view.cpp results/slice_model.cpp
    results/tensor_view.cpp
  USES passlens_graph_views)

passlens_part(passlens_widgets MOC
  SOURCES
    compare/compare_view.cpp compare/pair_tables.cpp diff/aligned_diff.cpp diff/diff_edit.cpp
    diff/diff_view.cpp diff/side_by_side.cpp ir/ir_view.cpp op_counts/op_counts_view.cpp
    output/output_view.cpp pipeline/pass_form.cpp pipeline/pass_picker.cpp
    pipeline/pipeline_chooser.cpp pipeline/pipeline_editor.cpp problems/limit_bar.cpp
    problems/problems_model.cpp problems/problems_view.cpp rewrites/breakpoint_chooser.cpp
    rewrites/rewrites_model.cpp rewrites/rewrites_view.cpp source/source_edit.cpp
    source/source_view.cpp target/target_chooser.cpp timeline/step_finder.cpp
    timeline/timeline_view.cpp welcome/welcome_page.cpp
  USES passlens_widget_base)
