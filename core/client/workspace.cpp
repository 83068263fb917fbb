#include "core/client/workspace.h"

namespace passlens {

namespace {

/// What names a rewrite holds only for the pipeline that it was saved with.
void forgetStepsUnlessOf(const Pipeline& stored, Workspace& workspace) {
  if (workspace.pipeline == stored)
    return;
  workspace.omissions.clear();
  workspace.rewrite.reset();
}

} // namespace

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
    if (!each->outreach().isEmpty())
      each->passes.clear();
  forgetStepsUnlessOf(pipeline, safe);
  return safe;
}

Workspace Workspace::with(const GivenOptions& given) const {
  Workspace merged = *this;
  const auto replace = [](auto& stored, const auto& own) {
    if (own != std::remove_cvref_t<decltype(own)>())
      stored = own;
  };
  replace(merged.loading.upgrades, given.loading.upgrades);
  replace(merged.loading.part, given.loading.part);
  replace(merged.loading.passPlugins, given.loading.passPlugins);
  replace(merged.loading.dialectPlugins, given.loading.dialectPlugins);
  replace(merged.loading.irdlFile, given.loading.irdlFile);
  replace(merged.loading.optTool, given.loading.optTool);
  replace(merged.target.level, given.target.level);
  replace(merged.target.profiles, given.target.profiles);
  replace(merged.target.extensions, given.target.extensions);
  merged.pipeline = given.pipeline.value_or(pipeline);
  forgetStepsUnlessOf(pipeline, merged);
  return merged;
}

bool isWorkspace(const QString& path) {
  return path.endsWith(".passlens", Qt::CaseInsensitive);
}

} // namespace passlens
