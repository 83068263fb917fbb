#include "core/client/workspace.h"

namespace passlens {

QStringList Workspace::risks() const {
  QStringList risks;
  if (!loading.optTool.isEmpty())
    risks += "start the program " + loading.optTool;
  for (const QString& plugin : loading.dialectPlugins + loading.passPlugins)
    risks += "load the plugin " + plugin;
  if (!loading.irdlFile.isEmpty())
    risks += "load the dialects in " + loading.irdlFile;
  for (const QString& pass : pipeline.outreach() + baseline.outreach())
    risks += "run " + pass + ", which can start programs or write files";
  risks.removeDuplicates();
  return risks;
}

Workspace Workspace::withoutRisks() const {
  Workspace safe = *this;
  safe.loading = {loading.upgrades, loading.part};
  for (Pipeline* each : {&safe.pipeline, &safe.baseline})
    each->passes.removeIf(
        [](const PassSpec& pass) { return !Pipeline{.passes = {pass}}.outreach().isEmpty(); });
  return safe;
}

bool isWorkspace(const QString& path) {
  return path.endsWith(".passlens", Qt::CaseInsensitive);
}

} // namespace passlens
