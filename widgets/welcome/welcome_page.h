#pragma once

#include <QLayout>
#include <QScrollArea>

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
  QWidget* cardFor(const QString& title, const QString& detail, const QString& path);

  QLayout* recent_;
};

} // namespace passlens
