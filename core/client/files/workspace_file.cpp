// This file defines the workspace format. Every later release must read what this one writes.

#include "core/client/files/files.h"
#include "core/client/files/json_fields.h"
#include "core/client/files/outputs.h"
#include "core/client/files/workspace.h"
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
  fields.require(!workspace.config.fileName.isEmpty() && !workspace.config.fileName.contains('/'),
                 "input_name", "must be a file's name, without a folder");
}

namespace {

constexpr int workspaceVersion = 1;
constexpr const char* versionField = "passlens_workspace";
constexpr const char* tooLarge = "it is over the limit of 256 MiB for a workspace";

Result<Workspace> parseWorkspace(const QByteArray& text) {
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
  return JsonReader::valueOf<Workspace>(object);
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
  auto workspace =
      source->bytes.size() > most::workspaceBytes ? Error{tooLarge} : parseWorkspace(source->bytes);
  return workspace ? workspace : cannot("read", path, workspace.error().message);
}

Result<> writeWorkspace(const QString& path, const Workspace& workspace) {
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
  QJsonObject object = JsonWriter::objectOf(stored);
  object[versionField] = workspaceVersion;
  const QByteArray text = QJsonDocument(object).toJson();
  // A file that would not open must not replace one that does.
  const auto readBack = text.size() > most::workspaceBytes ? Error{tooLarge} : parseWorkspace(text);
  return readBack ? writeFile(path, text) : cannot("write", path, readBack.error().message);
}

} // namespace passlens
