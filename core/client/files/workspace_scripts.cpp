#include "core/client/files/workspace_scripts.h"

#include "core/client/files/files.h"
#include "core/client/files/outputs.h"
#include "core/client/run/run_files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include <ranges>

namespace passlens {
namespace {

std::vector<QString*> optionsIn(Workspace& workspace) {
  std::vector<Pipeline*> pipelines{&workspace.config.pipeline, &workspace.baseline};
  for (Branch& branch : workspace.branches)
    pipelines.push_back(&branch.config.pipeline);
  std::vector<QString*> options;
  for (Pipeline* pipeline : pipelines)
    for (PassSpec& pass : pipeline->passes)
      options.push_back(&pass.options);
  return options;
}

Result<Script> scriptAt(const QString& path, const QList<EditedFile>& edited = {}) {
  const QFileInfo place(path);
  Script script{path, place.isDir()};
  for (const QFileInfo& file :
       script.isFolder ? QDir(path).entryInfoList({"*.mlir"}, QDir::Files) : QFileInfoList{place}) {
    if (!file.isFile() || !QStringList{"mlir", "mlirbc", "irdl"}.contains(file.suffix()))
      continue;
    const Result<Source> source = readSource(file.filePath());
    if (!source)
      return source.error();
    script.files += {file.fileName(), source->bytes};
    for (const EditedFile& edit : edited)
      if (QFileInfo(edit.path) == file)
        script.files.last().bytes = edit.text;
    // A large file is mapped, and will not be for long.
    script.files.last().bytes.detach();
  }
  return script;
}

/// The folder is named after the content, so that no workspace can change another's scripts.
Result<QString> unpack(const Script& script) {
  QCryptographicHash hash(QCryptographicHash::Sha256);
  for (const Script::File& file : script.files)
    hash.addData((file.name + QString("/%1/").arg(file.bytes.size())).toUtf8() + file.bytes);
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                    "/passlens/scripts/" + hash.result().toHex().left(32));
  folder.mkpath(".");
  for (const Script::File& file : script.files)
    if (const Result<Script> there = scriptAt(folder.filePath(file.name));
        !there || there->files != QList{file})
      if (const Result<> written = writeFile(folder.filePath(file.name), file.bytes); !written)
        return written.error();
  return script.isFolder ? folder.path() : folder.filePath(script.files.first().name);
}

} // namespace

Result<QList<Script>> scriptsOf(Workspace workspace) {
  QStringList paths{workspace.config.loading.irdlFile};
  for (const QString* options : optionsIn(workspace))
    for (const OptionValue& value : valuesIn(*options))
      paths += value.text;
  paths.removeAll("");
  paths.removeDuplicates();
  QList<Script> scripts;
  for (const QString& path : paths) {
    const Result<Script> script = scriptAt(path, workspace.config.editedFiles);
    if (!script)
      return script.error();
    if (!script->files.isEmpty())
      scripts += *script;
  }
  return scripts;
}

Result<Workspace> withScripts(Workspace workspace, const QList<Script>& scripts) {
  static const QRegularExpression needsQuotes(R"([\s,={}()'])");
  for (const Script& script : scripts) {
    if (const Result<Script> there = scriptAt(script.path); there && *there == script)
      continue;
    const Result<QString> copy = unpack(script);
    if (!copy)
      return copy.error();
    if (workspace.config.loading.irdlFile == script.path)
      workspace.config.loading.irdlFile = *copy;
    for (QString* options : optionsIn(workspace))
      for (const QList<OptionValue> values = valuesIn(*options);
           const OptionValue& value : std::views::reverse(values))
        if (value.text == script.path)
          options->replace(value.start, value.length,
                           copy->contains(needsQuotes) ? '"' + *copy + '"' : *copy);
  }
  return workspace;
}

} // namespace passlens
