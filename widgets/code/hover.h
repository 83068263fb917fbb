#pragma once

#include "core/client/async/task.h"
#include "core/model/text/references.h"
#include "widgets/code/code_edit.h"

namespace passlens {

/// Shows a tooltip for the op or the name under the pointer.
class Hover : public QObject {
public:
  explicit Hover(CodeEdit* edit);

  /// They are null while they are not known.
  std::shared_ptr<const References> references;
  /// Gives the type of a value that is named on a line, or an empty string if that is not known.
  std::function<Task<QString>(int line, QString value)> typeOf;

private:
  bool eventFilter(QObject* viewport, QEvent* event) override;
  /// Returns rich text, which is empty if there is nothing to say.
  Task<QString> textAt(int offset);

  CodeEdit* edit_;
  Job describing_;
};

} // namespace passlens
