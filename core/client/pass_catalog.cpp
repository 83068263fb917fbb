#include "core/client/pass_catalog.h"

#include "core/client/engine_limits.h"

namespace passlens {

void PassCatalog::load(const LoadOptions& options) {
  const LoadOptions own = options.optTool.isEmpty() ? options : LoadOptions();
  if (std::exchange(plugins_, own.optFlags()) == own.optFlags() && (engine_ || !passes_.isEmpty()))
    return;
  engine_ = EngineProcess::start(protocol::ListPasses{own}, Limits().megabytes);
  connect(engine_.get(), &EngineProcess::received, this,
          [this](const protocol::FromEngine& message) {
            if (const auto* catalog = std::get_if<Catalog>(&message)) {
              passes_ = *catalog;
              engine_.reset();
              emit loaded();
            }
          });
  connect(engine_.get(), &EngineProcess::died, this, [this](const Death& death) {
    engine_.reset();
    emit failed("the engine " + death.how);
  });
}

const PassInfo* PassCatalog::find(const QString& name) const {
  const auto found = std::ranges::find(passes_, name, &PassInfo::name);
  return found == passes_.end() ? nullptr : &*found;
}

} // namespace passlens
