#include "core/client/process/pass_catalog.h"

namespace passlens {

void PassCatalog::load(const LoadOptions& options) {
  const QStringList plugins = options.optFlags() << options.optTool;
  if (std::exchange(plugins_, plugins) == plugins && (fetching_.isRunning() || !passes_.isEmpty()))
    return;
  fetching_.start(fetchCatalog(options), [this](const Result<Catalog>& catalog) {
    if (!catalog)
      return emit failed(catalog.error().message);
    passes_ = *catalog;
    emit loaded();
  });
}

const PassInfo* PassCatalog::find(const QString& name) const {
  const auto found = std::ranges::find(passes_, name, &PassInfo::name);
  return found == passes_.end() ? nullptr : &*found;
}

} // namespace passlens
