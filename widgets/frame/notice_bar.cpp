#include "widgets/frame/notice_bar.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QComboBox>
#include <QPushButton>

#include <ranges>

namespace passlens {

NoticeBar::NoticeBar() {
  tightColumn(this);
}

void NoticeBar::post(const QString& topic, const Notice& notice) {
  withdraw(topic);
  auto* row = new QFrame;
  row->setProperty("role", "notice");
  row->setProperty("severity", nameOf(notice.severity));
  auto* parts = new QHBoxLayout(row);
  parts->setContentsMargins(10, 5, 6, 5);

  auto* sign = new QLabel;
  sign->setPixmap(iconOf(notice.severity).pixmap(QSize(16, 16), devicePixelRatio()));
  parts->addWidget(sign);
  QLabel* text = plainLabel(notice.text);
  text->setObjectName("text");
  text->setWordWrap(true);
  text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // A long path must not widen the window.
  text->setMinimumWidth(80);
  parts->addWidget(text, 1);
  if (!notice.choices.isEmpty()) {
    auto* list = new QComboBox;
    list->setAccessibleName(sentence(topic).chopped(1));
    for (const Notice::Offer& choice : notice.choices)
      list->addItem(choice.title.left(80));
    list->setCurrentIndex(notice.chosen);
    connect(list, &QComboBox::activated, this,
            [choices = notice.choices](int index) { choices[index].take(); });
    parts->addWidget(list);
  }
  for (const Notice::Offer& offer : notice.offers) {
    auto* button = new QPushButton(offer.title);
    // This lets Enter press the button.
    button->setAutoDefault(true);
    connect(button, &QPushButton::clicked, this, offer.take);
    parts->addWidget(button);
  }
  QToolButton* dismiss = iconButton("close", "Dismiss");
  connect(dismiss, &QToolButton::clicked, this, [this, topic] { withdraw(topic); });
  parts->addWidget(dismiss);

  layout()->addWidget(row);
  rows_[topic] = row;
}

void NoticeBar::withdraw(const QString& topic) {
  if (const auto row = rows_.extract(topic)) {
    row.mapped()->hide();
    row.mapped()->deleteLater();
  }
}

QString NoticeBar::textOf(const QString& topic) const {
  const auto row = rows_.find(topic);
  return row == rows_.end() ? QString() : row->second->findChild<QLabel*>("text")->text();
}

void NoticeBar::focusLatest() {
  const QList<QFrame*> rows = findChildren<QFrame*>(Qt::FindDirectChildrenOnly);
  for (const QWidget* row : std::views::reverse(rows))
    for (QWidget* part : row->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
      if (part->isVisible() && (part->focusPolicy() & Qt::TabFocus) != 0)
        return part->setFocus(Qt::TabFocusReason);
}

} // namespace passlens
