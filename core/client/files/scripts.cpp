#include "core/client/files/scripts.h"

#include "core/client/run/run_files.h"

#include <QDir>

namespace passlens {

void Scripts::follow(const Pipeline& pipeline) {
  Pipeline readers{.passes = pipeline.passes};
  readers.passes.removeIf([](const PassSpec& pass) { return !pass.name.contains("transform"); });
  const QList<Document*> before = documents();
  read_.clear();
  for (const QString& name : filesReadBy({}, readers)) {
    const QFileInfo file(name);
    const QString path = QDir::cleanPath(file.absoluteFilePath());
    read_ += path;
    if (!file.isFile() || open_.contains(path) || file == QFileInfo(input_.path()))
      continue;
    auto script = std::make_unique<Document>();
    if (!script->open(path) || !script->source().isText())
      continue;
    connect(script.get(), &Document::stateChanged, this, &Scripts::stateChanged);
    emit opened(*open_.emplace(path, std::move(script)).first->second);
  }
  // The views let go of a document before it is destroyed.
  std::vector<std::unique_ptr<Document>> closed;
  for (auto entry = open_.begin(); entry != open_.end();) {
    if (read_.contains(entry->first) || entry->second->isEdited())
      ++entry;
    else
      closed.push_back(std::move(open_.extract(entry++).mapped()));
  }
  if (documents() != before)
    emit listChanged();
}

QList<Document*> Scripts::documents() const {
  QList<Document*> scripts;
  for (const auto& [path, script] : open_)
    scripts += script.get();
  return scripts;
}

QList<EditedFile> Scripts::editedFiles() const {
  QList<EditedFile> files;
  for (const Document* script : documents() + QList{&input_})
    if (script->isEdited() && read_.contains(script->path()))
      files += {script->path(), script->source().bytes};
  return files;
}

bool Scripts::haveSaved(const QList<EditedFile>& files) const {
  return !files.isEmpty() && std::ranges::all_of(files, [&](const EditedFile& file) {
    const auto script = open_.find(file.path);
    return script != open_.end() && !script->second->isEdited() &&
           script->second->source().bytes == file.text;
  });
}

bool Scripts::isModified() const {
  return std::ranges::any_of(documents(), &Document::isEdited);
}

} // namespace passlens
