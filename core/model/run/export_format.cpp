#include "core/model/run/export_format.h"

#include <algorithm>
#include <array>

namespace passlens {

std::span<const FormatInfo> allFormats() {
  static constexpr auto formats = std::to_array<FormatInfo>({
      {ExportFormat::Mlir, "mlir", ".mlir", "MLIR text"},
      {ExportFormat::Generic, "generic", ".mlir", "MLIR text in generic form"},
      {ExportFormat::Bytecode, "bytecode", ".mlirbc", "MLIR bytecode"},
      {ExportFormat::Llvm, "llvm", ".ll", "LLVM IR"},
      {ExportFormat::OptimizedLlvm, "llvm-optimized", ".ll", "Optimized LLVM IR"},
      {ExportFormat::Assembly, "asm", ".s", "Assembly"},
      {ExportFormat::Test, "test", ".mlir", "The step's pass as a lit test"},
      {ExportFormat::Svg, "svg", ".svg", "Graph as SVG"},
      {ExportFormat::Png, "png", ".png", "Graph as PNG"},
      {ExportFormat::Dot, "dot", ".dot", "Graph as DOT"},
      {ExportFormat::Html, "html", ".html", "Report as one HTML page"},
  });
  return formats;
}

const FormatInfo& infoOf(ExportFormat format) {
  return *std::ranges::find(allFormats(), format, &FormatInfo::format);
}

std::optional<ExportFormat> formatNamed(const QString& name) {
  for (const FormatInfo& info : allFormats())
    if (name == info.name)
      return info.format;
  return std::nullopt;
}

ExportFormat formatOfFile(const QString& path) {
  for (const FormatInfo& info : allFormats())
    if (path.endsWith(info.suffix, Qt::CaseInsensitive))
      return info.format;
  return ExportFormat::Mlir;
}

} // namespace passlens
