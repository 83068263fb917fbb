#pragma once

#include "core/client/run/executor.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace passlens {

/// Says which array goes to which argument, what each result should be, and the tolerance.
class SetupDialog : public QDialog {
public:
  SetupDialog(QWidget* window, Signature signature, RunSetup setup);

  static QStringList askForFiles(QWidget* parent);
  /// Gives each argument that has no array the first one that suits it. The rest go to the results.
  void addFiles(const QStringList& paths);
  RunSetup setup() const;

private:
  void addArrays(const QList<GivenInput>& arrays);
  QList<GivenInput> chosenIn(const QList<QComboBox*>& boxes) const;
  /// Shows why the choices cannot be taken, if they cannot.
  void review();

  Signature signature_;
  RunSetup setup_;
  /// Item i + 1 of each box is array i.
  QList<GivenInput> arrays_;
  QList<QComboBox*> arguments_;
  QList<QComboBox*> results_;
  QLineEdit* rtol_;
  QLineEdit* atol_;
  QLabel* remark_;
  QPushButton* confirm_;
};

} // namespace passlens
