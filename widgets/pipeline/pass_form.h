#pragma once

#include "core/model/pipeline/catalog.h"
#include "core/model/pipeline/pipeline.h"

#include <QScrollArea>

namespace passlens {

/// A pass's description, and a field for each of its options.
class PassForm : public QScrollArea {
  Q_OBJECT

public:
  PassForm();

  /// `info` is null for a name that MLIR does not know. A pass that is not in the pipeline yet
  /// is only shown.
  void showPass(const PassSpec& pass, const PassInfo* info, bool isEditable);
  void showHint(const QString& text);

signals:
  void edited(const passlens::PassSpec& pass);

private:
  QLayout* startPage();
  QWidget* fieldFor(const OptionInfo& option);
  QWidget* nestingField();

  PassSpec pass_;
};

} // namespace passlens
