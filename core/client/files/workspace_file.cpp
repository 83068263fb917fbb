// This file defines the workspace format. Every later release must read what this one writes.

#include "core/client/files/files.h"
#include "core/client/files/json_fields.h"
#include "core/client/files/outputs.h"
#include "core/client/files/workspace.h"
#include "core/client/files/workspace_scripts.h"
#include "core/model/common/size_limits.h"
#include "core/model/math/accuracy.h"
#include "core/model/tensor/npy.h"

#include <QDir>
#include <QJsonDocument>

namespace passlens {

static void nameFields(auto& fields, PassSpec& pass) {
  fields("name", pass.name);
  fields("options", pass.options);
  fields("nesting", pass.nesting);
  fields("stage", pass.stage);
}

static void nameFields(auto& fields, Pipeline& pipeline) {
  fields("preset", pipeline.preset);
  fields("passes", pipeline.passes);
  fields("nest_as_needed", pipeline.nestAsNeeded);
  fields("exact", pipeline.exact);
  if (!pipeline.passes.isEmpty())
    pipeline.preset.clear();
  fields.require(pipeline.preset.isEmpty() || presetNames().contains(pipeline.preset), "preset",
                 "must be empty, or one of " + presetNames().join(", "));
  // The names are checked, since they go into the options of a pass.
  fields.require(std::ranges::all_of(pipeline.exact, mathFunctionNamed), "exact",
                 "must list functions that are approximated");
}

static void nameFields(auto& fields, LoadOptions& options) {
  fields("upgrade", options.upgrades);
  fields("part", options.part);
  fields("pass_plugins", options.passPlugins);
  fields("dialect_plugins", options.dialectPlugins);
  fields("irdl_file", options.irdlFile);
  fields("opt_tool", options.optTool);
}

static void nameFields(auto& fields, DisabledPattern& disabled) {
  fields("pattern", disabled.pattern);
  fields("step", disabled.step);
  fields("op", disabled.op);
  fields("op_title", disabled.opTitle);
}

static void nameFields(auto& fields, TargetChoice& target) {
  fields("level", target.level);
  fields("profiles", target.profiles);
  fields("extensions", target.extensions);
  const auto names = checkNames(target);
  fields.require(static_cast<bool>(names), "", names ? "" : "is wrong: " + names.error().message);
}

static void nameFields(auto& fields, GivenInput& input) {
  QByteArray npy = npyOf(input.tensor);
  fields("name", input.path);
  fields("npy", Bytes{npy});
  const auto tensor = readNpy(npy);
  fields.require(static_cast<bool>(tensor), "npy",
                 tensor ? "" : "is wrong: " + tensor.error().message);
  input.tensor = tensor ? *tensor : Tensor();
}

static void nameFields(auto& fields, RunSetup& setup) {
  fields("entry", setup.entry);
  fields("inputs", setup.inputs.given);
  fields("expected", setup.expected);
  fields("rtol", setup.tolerance.rtol);
  fields("atol", setup.tolerance.atol);
  fields("preset", Named<InputPreset>{setup.inputs.preset, inputPresetNames()});
  fields("seed", setup.inputs.seed);
  fields("round", setup.inputs.round);
  fields.require(setup.inputs.round < setup.inputs.roundCount(), "round",
                 "is past the last of these inputs");
}

static void nameFields(auto& fields, Workspace::Choice& selection) {
  fields("input_line", selection.source.line);
  fields("input_column", selection.source.column);
  fields("step", selection.step);
  fields("line", selection.line);
}

static void nameFields(auto& fields, Breakpoint& breakpoint) {
  fields("kind", Named<Breakpoint::Kind>{breakpoint.kind,
                                         {"pattern", "op-appears", "op-disappears",
                                          "selection-changes", "diagnostic"}});
  fields("name", breakpoint.name);
}

static void nameFields(auto& fields, CodegenOptions& options) {
  fields("opt_level", options.optLevel);
  fields("cpu", options.cpu);
  fields.require(options.optLevel >= 0 && options.optLevel <= 3, "opt_level",
                 "must be from 0 to 3");
}

static void requireFileName(auto& fields, const char* field, const QString& name) {
  fields.require(!name.isEmpty() && !name.contains('/'), field,
                 "must be a file's name, without a folder");
}

static void nameFields(auto& fields, Branch& branch) {
  fields("input_name", branch.config.fileName);
  fields("input", Bytes{branch.config.source});
  fields("original", Bytes{branch.original});
  fields("pipeline", branch.config.pipeline);
  requireFileName(fields, "input_name", branch.config.fileName);
}

static void nameFields(auto& fields, Script::File& file) {
  fields("name", file.name);
  fields("content", Bytes{file.bytes});
  requireFileName(fields, "name", file.name);
}

static void nameFields(auto& fields, Script& script) {
  fields("path", script.path);
  fields("is_folder", script.isFolder);
  fields("files", script.files);
  fields.require(!script.files.isEmpty(), "files", "must not be empty");
}

static void nameFields(auto& fields, Workspace& workspace) {
  fields("input_name", workspace.config.fileName);
  fields("input", Bytes{workspace.config.source});
  fields("loading", workspace.config.loading);
  fields("pipeline", workspace.config.pipeline);
  fields("baseline", workspace.baseline);
  fields("switched_off", workspace.config.disabledPatterns);
  fields("target", workspace.config.target);
  fields("run", workspace.setup);
  fields("step", workspace.step);
  fields("rewrite", workspace.rewrite);
  fields("selection", workspace.selection);
  fields("breakpoint", workspace.breakpoint);
  fields("codegen", workspace.codegen);
  fields("view", workspace.view);
  fields("branches", workspace.branches);
  requireFileName(fields, "input_name", workspace.config.fileName);
}

namespace {

struct StoredWorkspace {
  Workspace workspace;
  QList<Script> scripts;

  friend void nameFields(auto& fields, StoredWorkspace& stored) {
    passlens::nameFields(fields, stored.workspace);
    fields("scripts", stored.scripts);
  }
};

// Version 1 lacks the codegen options, the view, the branches and the scripts, and needs no
// migration.
constexpr int workspaceVersion = 2;
constexpr const char* versionField = "passlens_workspace";
constexpr const char* tooLarge = "it is over the limit of 256 MiB for a workspace";

Result<StoredWorkspace> parseWorkspace(const QByteArray& text) {
  QJsonParseError syntax;
  const QJsonObject object = QJsonDocument::fromJson(text, &syntax).object();
  if (syntax.error != QJsonParseError::NoError)
    return Error{QString("it is not JSON: %1 on line %2")
                     .arg(syntax.errorString())
                     .arg(text.left(syntax.offset).count('\n') + 1)};
  const int version = object[versionField].toInt();
  if (version < 1)
    return Error{QString("it is no workspace, since it has no version in %1").arg(versionField)};
  if (version > workspaceVersion)
    return Error{QString("it is of version %1, from a later Passlens; this one reads up to %2")
                     .arg(version)
                     .arg(workspaceVersion)};
  if (!object.contains("input"))
    return Error{"it has no input"};
  return JsonReader::valueOf<StoredWorkspace>(object);
}

} // namespace

QJsonObject storedFormOf(const Pipeline& pipeline) {
  return JsonWriter::objectOf(pipeline);
}

Result<Pipeline> pipelineStoredAs(const QJsonObject& object) {
  return JsonReader::valueOf<Pipeline>(object);
}

Result<Workspace> readWorkspace(const QString& path) {
  const auto source = readSource(path);
  if (!source)
    return source.error();
  const auto stored =
      source->bytes.size() > most::workspaceBytes ? Error{tooLarge} : parseWorkspace(source->bytes);
  return stored ? withScripts(stored->workspace, stored->scripts)
                : cannot("read", path, stored.error().message);
}

Result<QStringList> writeWorkspace(const QString& path, const Workspace& workspace) {
  Workspace stored = workspace;
  QString& name = stored.config.fileName;
  name = name == "<stdin>" ? "stdin.mlir"
                           : QFileInfo(QDir::cleanPath(QDir().absoluteFilePath(name))).fileName();
  qint64 bytes = stored.config.source.size();
  for (QList<GivenInput>* arrays : {&stored.setup.inputs.given, &stored.setup.expected}) {
    for (GivenInput& array : *arrays) {
      array.path = QFileInfo(array.path).fileName();
      bytes += array.tensor.data.size();
    }
  }
  if (bytes > most::workspaceBytes)
    return cannot("write", path, tooLarge);
  const auto scripts = scriptsOf(stored);
  if (!scripts)
    return scripts.error();
  QJsonObject object = JsonWriter::objectOf(StoredWorkspace{stored, *scripts});
  object[versionField] = workspaceVersion;
  const QByteArray text = QJsonDocument(object).toJson();
  // A file that would not open must not replace one that does.
  const auto readBack = text.size() > most::workspaceBytes ? Error{tooLarge} : parseWorkspace(text);
  if (!readBack)
    return cannot("write", path, readBack.error().message);
  if (const Result<> written = writeFile(path, text); !written)
    return written.error();
  QStringList paths;
  for (const Script& script : *scripts)
    paths += script.path;
  return paths;
}

} // namespace passlens
