#pragma once

#include "core/client/engine_process.h"

namespace passlens {

/// Fetches the list of passes from an engine that is started for it.
class PassCatalog : public QObject {
  Q_OBJECT

public:
  /// Again only for other plugins.
  void load(const LoadOptions& options);
  /// Empty until `loaded`.
  const Catalog& passes() const { return passes_; }
  const PassInfo* find(const QString& name) const;

signals:
  void loaded();
  void failed(const QString& message);

private:
  EngineProcess::Handle engine_;
  Catalog passes_;
  QStringList plugins_;
};

} // namespace passlens
