#include "widgets/code/loaded_text.h"

#include "core/client/async.h"

#include <Qsci/qsciscintillabase.h>

namespace passlens {

/// Scintilla's ILoader, whose header QScintilla does not install. Only the order matters.
class LoadedText::Loader {
public:
  virtual int release() = 0;
  virtual int addData(const char* data, ptrdiff_t length) = 0;
  virtual void* convertToDocument() = 0;

protected:
  ~Loader() = default;
};

LoadedTextPtr LoadedText::make() {
  // The editor that makes a loader forgets all of its own lines but the first.
  const QsciScintillaBase maker;
  // Whoever shows it also holds it, so the last to let go is alone with it.
  return {new LoadedText(static_cast<Loader*>(
              maker.SendScintillaPtrResult(QsciScintillaBase::SCI_CREATELOADER))),
          [](LoadedText* text) { discardInBackground(std::unique_ptr<LoadedText>(text)); }};
}

LoadedText::~LoadedText() {
  loader_->release();
}

void LoadedText::fill(const QByteArray& text) {
  loader_->addData(text.constData(), text.size());
  document_ = loader_->convertToDocument();
}

} // namespace passlens
