#pragma once

#include <QByteArray>

#include <memory>

namespace passlens {

/// A document of Scintilla's that is filled off the window's thread, and that an editor then shows
/// at once, however often.
class LoadedText {
public:
  /// Makes an empty document.
  static std::shared_ptr<LoadedText> make();
  ~LoadedText();
  Q_DISABLE_COPY_MOVE(LoadedText)

  /// Call this once, on any thread, before the text is shown.
  void fill(const QByteArray& text);
  void* document() const { return document_; }

private:
  class Loader;
  explicit LoadedText(Loader* loader) : loader_(loader) {}

  Loader* loader_;
  void* document_ = nullptr;
};
using LoadedTextPtr = std::shared_ptr<LoadedText>;

} // namespace passlens
