#include "widgets/code/loaded_text.h"

#include "core/client/async/background.h"

#include <Qsci/qsciscintillabase.h>

namespace passlens {

/// Mirrors Scintilla's ILoader, whose header QScintilla does not install. Only the order matters.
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
  // An editor holds the text that it shows, so the last owner can free it on any thread.
  return {new LoadedText(static_cast<Loader*>(
              maker.SendScintillaPtrResult(QsciScintillaBase::SCI_CREATELOADER))),
          deleteInBackground<LoadedText>};
}

LoadedText::~LoadedText() {
  loader_->release();
}

void LoadedText::fill(const QByteArray& text) {
  loader_->addData(text.constData(), text.size());
  document_ = loader_->convertToDocument();
}

} // namespace passlens
