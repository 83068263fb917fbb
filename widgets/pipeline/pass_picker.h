#pragma once

#include "core/client/process/pass_catalog.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace passlens {

/// Searches the names, descriptions and options of every pass.
class PassPicker : public QWidget {
  Q_OBJECT

public:
  explicit PassPicker(const PassCatalog& catalog);

signals:
  void highlighted(const QString& name);
  void picked(const QString& name);

private:
  void search();
  void pickCurrent();

  const PassCatalog& catalog_;
  QLineEdit* field_;
  QTreeWidget* results_;
};

} // namespace passlens
