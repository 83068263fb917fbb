#include "core/model/tensor/npy.h"

#include "core/model/common/words.h"

#include <QRegularExpression>
#include <QtEndian>

namespace passlens {
namespace {

constexpr QByteArrayView npyMagic = "\x93NUMPY";

QString headerField(const QString& header, const QString& key, const QString& form) {
  return QRegularExpression(R"(['"])" + key + R"(['"]\s*:\s*)" + form).match(header).captured(1);
}

std::optional<ElementType> typeOfCode(const QString& code) {
  const int bits = 8 * code.right(1).toInt();
  if (code == "b1")
    return ElementType::boolean();
  if (QStringList{"f2", "f4", "f8"}.contains(code))
    return ElementType::ieee(bits);
  // ml_dtypes saves f8E5M2 as f1, and bf16 and its other f8 types as void.
  if (code == "V1" || code == "V2" || code == "f1")
    return ElementType{ElementType::Kind::Raw, bits, 0};
  if (code.contains(QRegularExpression("^[iu][1248]$")))
    return ElementType::integer(bits, code[0] == 'u');
  return std::nullopt;
}

} // namespace

Result<Tensor> readNpy(const QByteArray& file) {
  if (!file.startsWith(npyMagic) || file.size() < 12)
    return Error{"it is not a .npy file"};
  const qsizetype start = file[6] == 1 ? 10 : 12;
  const qsizetype end = start + (start == 10 ? qFromLittleEndian<quint16>(file.constData() + 8)
                                             : qFromLittleEndian<quint32>(file.constData() + 8));
  const QString header = QString::fromUtf8(file.mid(start, end - start));
  const QString description = headerField(header, "descr", R"(['"]([^'"]*))");
  const QString extents =
      headerField(header, "shape", R"((\((?:\s*\d{1,18}L?\s*(?:,|(?=\))))*+\s*\)))");
  if (extents.isEmpty() || end > file.size())
    return Error{"its header is damaged"};
  const auto type = typeOfCode(description.mid(description.indexOf(QRegularExpression(R"(\w)"))));
  if (!type)
    return Error{QString("its elements are '%1', and not floats, integers or booleans")
                     .arg(description.isEmpty() ? "records" : description)};

  Tensor tensor{*type, {}, file.sliced(end)};
  for (const auto& extent : QRegularExpression(R"(\d+)").globalMatch(extents))
    tensor.shape += extent.captured().toLongLong();
  if (tensor.count() < countOf(tensor.shape))
    return Error{QString("it is cut short, with %1 for the shape %2")
                     .arg(counted(tensor.count(), "element"), textOf(tensor.shape))};
  tensor.data.truncate(countOf(tensor.shape) * type->bytes());
  if (description.startsWith('>'))
    for (char* element = tensor.data.begin(); element != tensor.data.end();
         element += type->bytes())
      std::reverse(element, element + type->bytes());
  if (headerField(header, "fortran_order", "(True)").isEmpty() || tensor.data.isEmpty())
    return tensor;
  Shape strides = stridesOf({tensor.shape.rbegin(), tensor.shape.rend()});
  std::ranges::reverse(strides);
  return gathered(*type, tensor.data.constData(), stridedOffsets(tensor.shape, strides));
}

QByteArray npyOf(const Tensor& tensor) {
  const ElementType type = npyTypeOf(tensor.type);
  QString header =
      QString("{'descr': '%1%2%3', 'fortran_order': False, 'shape': (%4%5), }")
          .arg(type.bytes() == 1 ? "|" : "<",
               type.kind == ElementType::Kind::Raw ? "V" : numpyNameOf(type).left(1),
               QString::number(type.bytes()), textOf(tensor.shape).sliced(1).chopped(1),
               tensor.rank() == 1 ? "," : "");
  // The data starts at a multiple of 64.
  header += QString(63 - ((header.size() + 10) % 64), ' ') + '\n';
  QByteArray length(2, 0);
  qToLittleEndian<quint16>(header.size(), length.data());
  return npyMagic.toByteArray() + QByteArray("\1\0", 2) + length + header.toLatin1() +
         converted(tensor, type).data;
}

ElementType npyTypeOf(const ElementType& type) {
  if (type.isFloat())
    return type == ElementType::ieee(type.bits) ? type : ElementType::ieee(32);
  return type.kind == ElementType::Kind::Bool ? type : ElementType{type.kind, 8 * type.bytes(), 0};
}

QString numpyNameOf(const ElementType& type) {
  if (type.kind == ElementType::Kind::Bool)
    return "bool";
  if (type.kind == ElementType::Kind::Raw)
    return type.name();
  return (type.isFloat()                             ? "float"
          : type.kind == ElementType::Kind::Unsigned ? "uint"
                                                     : "int") +
         QString::number(npyTypeOf(type).bits);
}

} // namespace passlens
