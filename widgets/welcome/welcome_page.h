#pragma once

#include "widgets/welcome/examples.h"

#include <QButtonGroup>
#include <QLayout>
#include <QScrollArea>

#include <span>

namespace passlens {

/// What the window shows until a file is open.
class WelcomePage : public QScrollArea {
  Q_OBJECT

public:
  WelcomePage();

  void setRecentFiles(const QStringList& paths);

signals:
  void openRequested();
  void fileChosen(const QString& path);

private:
  void addExamples(QLayout* column, std::span<const Example> examples);
  QWidget* cardFor(const QString& title, const QString& detail, const QString& path);

  QLayout* recent_;
  QButtonGroup cards_;
};

} // namespace passlens
