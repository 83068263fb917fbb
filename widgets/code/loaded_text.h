#pragma once

#include <QByteArray>

#include <memory>

namespace passlens {

class CodeEdit;

/// A document of Scintilla's that is filled off the window's thread, and that an editor then shows
/// at once, however often.
class LoadedText {
public:
  /// Empty. Any editor can make one.
  static std::shared_ptr<LoadedText> make(CodeEdit& edit);
  ~LoadedText();
  Q_DISABLE_COPY_MOVE(LoadedText)

  /// Once, on any thread, before it is shown.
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
