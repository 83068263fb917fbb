#include "core/client/files/workspace.h"

namespace passlens {

RunConfig GivenOptions::appliedTo(RunConfig config) const {
  const auto replace = [](auto& stored, const auto& given) {
    if (given != std::remove_cvref_t<decltype(given)>())
      stored = given;
  };
  replace(config.loading.upgrades, loading.upgrades);
  replace(config.loading.part, loading.part);
  replace(config.loading.passPlugins, loading.passPlugins);
  replace(config.loading.dialectPlugins, loading.dialectPlugins);
  replace(config.loading.irdlFile, loading.irdlFile);
  replace(config.loading.optTool, loading.optTool);
  config.loading.mayRunCommand = loading.mayRunCommand;
  replace(config.target.level, target.level);
  replace(config.target.profiles, target.profiles);
  replace(config.target.extensions, target.extensions);
  return pipeline && pipeline != config.pipeline ? config.withPipeline(*pipeline) : config;
}

QStringList Workspace::risks() const {
  const LoadOptions& loading = config.loading;
  QStringList risks;
  if (!loading.optTool.isEmpty())
    risks += "start the program " + loading.optTool;
  for (const QString& plugin : loading.dialectPlugins + loading.passPlugins)
    risks += "load the plugin " + plugin;
  if (!loading.irdlFile.isEmpty())
    risks += "load the dialects in " + loading.irdlFile;
  for (const QString& pass : config.pipeline.unsafePasses() + baseline.unsafePasses())
    risks += "run " + pass + ", which can start programs or write files";
  risks.removeDuplicates();
  return risks;
}

Workspace Workspace::withoutRisks() const {
  const auto safe = [](Pipeline pipeline) {
    if (!pipeline.unsafePasses().isEmpty())
      pipeline.passes.clear();
    return pipeline;
  };
  Workspace harmless = with({.pipeline = safe(config.pipeline)});
  harmless.config.loading = {config.loading.upgrades, config.loading.part};
  harmless.baseline = safe(baseline);
  return harmless;
}

Workspace Workspace::with(const GivenOptions& given) const {
  Workspace merged = *this;
  merged.config = given.appliedTo(config);
  // A rewrite's number holds only for the pipeline that it was saved with.
  if (merged.config.pipeline != config.pipeline)
    merged.rewrite.reset();
  return merged;
}

bool isWorkspace(const QString& path) {
  return path.endsWith(".passlens", Qt::CaseInsensitive);
}

} // namespace passlens
