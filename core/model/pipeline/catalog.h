#pragma once

#include "core/model/common/fields.h"

#include <QStringList>

namespace passlens {

struct OptionInfo {
  QString name;
  /// The type is "int", "string" and so on, or empty for a switch.
  QString type;
  QString description;
  QStringList choices;
  PASSLENS_FIELDS(OptionInfo, name, type, description, choices)
};

struct PassInfo {
  QString name;
  QString description;
  QList<OptionInfo> options;
  PASSLENS_FIELDS(PassInfo, name, description, options)
};

/// Every pass and named pipeline that the engine has.
using Catalog = QList<PassInfo>;

} // namespace passlens
