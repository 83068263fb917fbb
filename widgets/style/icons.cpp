#include "widgets/style/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace passlens {
namespace {

class ThemedIcon : public QIconEngine {
public:
  ThemedIcon(QString name, QColor Theme::* colour) : name_(std::move(name)), colour_(colour) {}

  QIconEngine* clone() const override { return new ThemedIcon(name_, colour_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    const int side = std::min(area.width(), area.height());
    QRect square(0, 0, side, side);
    square.moveCenter(area.center());
    painter->drawPixmap(square,
                        pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor colour =
        mode == QIcon::Disabled ? theme().tint(theme().faint, 0.5F) : theme().*colour_;
    const QString key = name_ + colour.name() + QString::number(size.width());
    QPixmap picture;
    if (QPixmapCache::find(key, &picture))
      return picture;
    picture = QPixmap(size);
    picture.fill(Qt::transparent);
    if (QFile file(":/icons/" + name_ + ".svg");
        !size.isEmpty() && file.open(QIODevice::ReadOnly)) {
      QPainter painter(&picture);
      QSvgRenderer(file.readAll().replace("currentColor", colour.name().toUtf8())).render(&painter);
    }
    QPixmapCache::insert(key, picture);
    return picture;
  }

private:
  QString name_;
  QColor Theme::* colour_;
};

} // namespace

QIcon icon(const QString& name, QColor Theme::* colour) {
  return QIcon(new ThemedIcon(name, colour));
}

QColor Theme::* colourOf(Severity severity) {
  return severity == Severity::Error     ? &Theme::error
         : severity == Severity::Warning ? &Theme::warning
                                         : &Theme::accent;
}

QIcon iconOf(Severity severity) {
  return icon(severity == Severity::Error     ? "error"
              : severity == Severity::Warning ? "warning"
                                              : "info",
              colourOf(severity));
}

QIcon iconOf(StepStatus status) {
  switch (status) {
  case StepStatus::Ok:
    return icon("check", &Theme::good);
  case StepStatus::Findings:
    return iconOf(Severity::Warning);
  case StepStatus::Failed:
    return iconOf(Severity::Error);
  case StepStatus::TimedOut:
    return icon("clock", &Theme::error);
  case StepStatus::Crashed:
  case StepStatus::OutOfMemory:
    break;
  }
  return icon("crash", &Theme::error);
}

} // namespace passlens
