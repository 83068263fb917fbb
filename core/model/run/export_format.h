#pragma once

#include <QString>

#include <optional>
#include <span>

namespace passlens {

enum class ExportFormat {
  Mlir,
  Generic,
  Bytecode,
  Llvm,
  OptimizedLlvm,
  Assembly,
  Test,
  Svg,
  Png,
  Dot,
  Html
};

inline bool isGraph(ExportFormat format) {
  return format >= ExportFormat::Svg && format <= ExportFormat::Dot;
}

/// Whether the format is made by LLVM's optimizer or its back end.
inline bool isCompiled(ExportFormat format) {
  return format == ExportFormat::OptimizedLlvm || format == ExportFormat::Assembly;
}

struct FormatInfo {
  ExportFormat format;
  /// The name is what `--format` takes.
  const char* name;
  const char* suffix;
  const char* title;
};

std::span<const FormatInfo> allFormats();
const FormatInfo& infoOf(ExportFormat format);
std::optional<ExportFormat> formatNamed(const QString& name);
/// Returns the format that a file's extension suggests, or else MLIR text.
ExportFormat formatOfFile(const QString& path);

} // namespace passlens
