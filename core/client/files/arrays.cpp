#include "core/client/files/arrays.h"

#include "core/client/files/files.h"
#include "core/model/common/size_limits.h"
#include "core/model/tensor/npy.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>

#include <zip.h>

namespace passlens {
namespace {

Result<QList<GivenInput>> arraysInZip(const QString& path, const QByteArray& bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(bytes.constData(), bytes.size(), 0, &error);
  zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error);
  const auto close = qScopeGuard([&] {
    archive ? zip_discard(archive) : zip_source_free(source);
    zip_error_fini(&error);
  });
  if (!archive)
    return cannot("read", path,
                  QString("it is a damaged .npz file (%1)").arg(zip_error_strerror(&error)));

  QList<GivenInput> arrays;
  quint64 room = most::tensorBytes;
  zip_stat_t member;
  for (zip_uint64_t index = 0; zip_stat_index(archive, index, 0, &member) == 0; ++index) {
    const QString name =
        path + ':' + QString::fromUtf8(member.name).remove(QRegularExpression(R"(\.npy$)"));
    if (member.size > room)
      return cannot("read", path, "it unpacks to more than the limit of 16 GiB");
    room -= member.size;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, index, 0),
                                                                 zip_fclose);
    // The checksum is tested only by a read that goes past the end.
    QByteArray content(static_cast<qsizetype>(member.size) + 1, Qt::Uninitialized);
    if (!file ||
        std::cmp_not_equal(zip_fread(file.get(), content.data(), content.size()), member.size) ||
        zip_fread(file.get(), &content.back(), 1) != 0)
      return cannot("read", name, "it cannot be unpacked");
    content.chop(1);
    const auto tensor = readNpy(content);
    if (!tensor)
      return cannot("read", name, tensor.error().message);
    arrays += {name, *tensor};
  }
  if (arrays.isEmpty())
    return cannot("read", path, "it holds no array");
  return arrays;
}

} // namespace

Result<QList<GivenInput>> readArrays(const QStringList& paths) {
  QList<GivenInput> arrays;
  for (const QString& path : paths) {
    const auto bytes = readBytes(path);
    if (!bytes)
      return bytes.error();
    if (bytes->startsWith("PK")) {
      const auto members = arraysInZip(path, *bytes);
      if (!members)
        return members;
      arrays += *members;
    } else if (const auto tensor = readNpy(*bytes)) {
      arrays += {path, *tensor};
    } else {
      return cannot("read", path, tensor.error().message);
    }
  }
  return arrays;
}

QString fileOfArray(const GivenInput& array) {
  return QFileInfo::exists(array.path) ? array.path : array.path.section(':', 0, -2);
}

} // namespace passlens
