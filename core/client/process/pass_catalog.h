#pragma once

#include "core/client/process/engine_jobs.h"

namespace passlens {

/// Fetches the list of passes from an engine that is started for it.
class PassCatalog : public QObject {
  Q_OBJECT

public:
  /// Does nothing if the passes for the same plugins are loaded or being fetched.
  void load(const LoadOptions& options);
  /// The catalog is empty until `loaded` is emitted.
  const Catalog& passes() const { return passes_; }
  const PassInfo* find(const QString& name) const;

signals:
  void loaded();
  void failed(const QString& message);

private:
  Job fetching_;
  Catalog passes_;
  QStringList plugins_;
};

} // namespace passlens
