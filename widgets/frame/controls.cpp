#include "widgets/frame/controls.h"

#include "widgets/style/icons.h"

#include <QApplication>
#include <QFontDatabase>
#include <QHeaderView>
#include <QShortcut>
#include <QStylePainter>

namespace passlens {
namespace {

class ElidedLabel : public QLabel {
protected:
  void paintEvent(QPaintEvent* event) override {
    if (sizeHint().width() <= width()) {
      QLabel::paintEvent(event);
      return;
    }
    QStylePainter(this).drawItemText(rect(), static_cast<int>(alignment()), palette(), isEnabled(),
                                     fontMetrics().elidedText(text(), Qt::ElideMiddle, width()),
                                     foregroundRole());
  }
};

QLabel* madePlain(QLabel* label, const QString& text, const char* role) {
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("role", role);
  return label;
}

} // namespace

QLabel* plainLabel(const QString& text, const char* role) {
  return madePlain(new QLabel, text, role);
}

QLabel* elidedLabel(const char* role) {
  QLabel* label = madePlain(new ElidedLabel, {}, role);
  label->setMinimumWidth(1);
  return label;
}

QLabel* wrappedLabel(const QString& text, const char* role) {
  QLabel* label = plainLabel(text, role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

QLabel* messageLabel() {
  QLabel* label = wrappedLabel({}, "message");
  label->setAlignment(Qt::AlignCenter);
  return label;
}

QString plainToolTip(const QString& text) {
  return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QToolButton* iconButton(const QString& iconName, const QString& title) {
  auto* button = new QToolButton;
  button->setIcon(icon(iconName));
  button->setText(title);
  button->setToolTip(title);
  button->setAccessibleName(title);
  return button;
}

QVBoxLayout* tightColumn(QWidget* owner) {
  auto* column = new QVBoxLayout(owner);
  column->setContentsMargins({});
  column->setSpacing(0);
  return column;
}

QHBoxLayout* addStrip(QVBoxLayout* column) {
  auto* strip = new QFrame;
  strip->setProperty("role", "strip");
  strip->setFixedHeight(strip->fontMetrics().height() + 18);
  column->addWidget(strip);
  auto* row = new QHBoxLayout(strip);
  row->setContentsMargins(10, 0, 6, 0);
  row->setSpacing(6);
  return row;
}

void styleAsList(QTreeView* view, const QString& accessibleName) {
  view->setAccessibleName(accessibleName);
  view->setFrameShape(QFrame::NoFrame);
  view->setRootIsDecorated(false);
  view->setUniformRowHeights(true);
  view->setAllColumnsShowFocus(true);
  view->header()->setStretchLastSection(false);
  view->header()->setSectionsMovable(false);
}

void alignRight(QTreeWidgetItem* row, std::initializer_list<int> columns) {
  for (const int column : columns)
    row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void steerFrom(QWidget* field, QTreeView* results) {
  for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down}) {
    const auto move = [results, key] {
      const QModelIndex here = results->currentIndex();
      const QModelIndex next =
          results->model()->index(here.row() + (key == Qt::Key_Up ? -1 : 1), 0);
      if (next.isValid())
        results->setCurrentIndex(next);
    };
    new QShortcut(key, field, move, Qt::WidgetShortcut);
  }
}

QFont codeFont() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPointSizeF(QApplication::font().pointSizeF() + 0.5);
  return font;
}

void addToolButtons(QBoxLayout* strip, const QList<QAction*>& actions, Qt::ToolButtonStyle style) {
  for (QAction* action : actions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    strip->addWidget(button);
  }
}

} // namespace passlens
