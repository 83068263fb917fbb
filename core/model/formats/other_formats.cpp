#include "core/model/formats/other_formats.h"

#include "core/model/recording/records.h"

#include <QFileInfo>
#include <QStringList>

#include <array>

namespace passlens {

namespace {

struct Compression {
  std::string_view mark;
  const char* name;
  const char* command;
};

const Compression* compressionOf(const QByteArray& bytes) {
  static constexpr std::array<Compression, 5> all{{{"\x1f\x8b", "gzip", "zcat"},
                                                   {"\x28\xb5\x2f\xfd", "zstd", "zstdcat"},
                                                   {"\xfd\x37zXZ", "xz", "xzcat"},
                                                   {"BZh", "bzip2", "bzcat"},
                                                   {"PK\3\4", "zip", "unzip -p"}}};
  const auto* found = std::ranges::find_if(
      all, [&](const Compression& kind) { return bytes.startsWith(QByteArrayView(kind.mark)); });
  return found == all.end() ? nullptr : found;
}

} // namespace

bool isRecording(const QByteArray& bytes) {
  return bytes.startsWith(QByteArrayView(plrec::magic));
}

bool isBinary(const QByteArray& bytes) {
  const QByteArrayView start =
      QByteArrayView(bytes).first(std::min<qsizetype>(bytes.size(), 1 << 20));
  return compressionOf(bytes) || isRecording(bytes) ||
         (start.contains('\0') && (start.startsWith("ML\xefR") || !start.contains("// IR Dump ")));
}

QString describeBinary(const QString& fileName, const QByteArray& bytes) {
  struct Format {
    QStringList suffixes;
    bool hasItsMark;
    const char* what;
    const char* remedy;
  };
  const std::array<Format, 3> formats{{
      {{"tflite"},
       bytes.mid(4, 4) == "TFL3",
       "a TensorFlow Lite model",
       "tosa-converter-for-tflite or iree-import-tflite makes TOSA of it"},
      {{"onnx"},
       false,
       "an ONNX model",
       "torch-mlir-import-onnx or onnx-mlir --EmitONNXIR makes MLIR of it"},
      {{"pt", "pth", "pt2"},
       bytes.startsWith("PK\3\4") && bytes.left(256).contains("data.pkl"),
       "a PyTorch model or checkpoint",
       "load it in Python, and call torch_mlir.fx.export_and_import(model, *inputs, "
       "output_type=\"tosa\")"},
  }};
  for (const Format& format : formats)
    if (format.hasItsMark || format.suffixes.contains(QFileInfo(fileName).suffix().toLower()))
      return QString("this is %1, not MLIR; %2").arg(format.what, format.remedy);
  if (const Compression* kind = compressionOf(bytes))
    return QString(
               "this file is compressed with %1; unpack it, or pipe it in: %2 FILE | passlens -")
        .arg(kind->name, kind->command);
  return QString("this is a binary file, and not MLIR bytecode: byte %1 is zero, which no text has")
      .arg(bytes.indexOf('\0'));
}

} // namespace passlens
