#include "widgets/welcome/welcome_page.h"

#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QFileInfo>
#include <QPushButton>

namespace passlens {
namespace {

constexpr int cardWidth = 380;

QLayout* addColumn(QHBoxLayout* columns, const QString& title) {
  auto* column = new QVBoxLayout;
  column->setSpacing(6);
  columns->addLayout(column);
  QLabel* heading = plainLabel(title, "title");
  heading->setFixedWidth(cardWidth);
  column->addWidget(heading);
  auto* cards = new QVBoxLayout;
  column->addLayout(cards);
  column->addStretch();
  return cards;
}

} // namespace

WelcomePage::WelcomePage() {
  // The cards are in a button group only so that the arrow keys move between them by direction.
  cards_.setExclusive(false);
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setAccessibleName("Welcome");
  auto* page = new QWidget;
  auto* frame = new QGridLayout(page);
  auto* body = new QVBoxLayout;
  frame->addLayout(body, 1, 1);
  for (const int margin : {0, 2}) {
    frame->setRowStretch(margin, 2 + margin / 2);
    frame->setColumnStretch(margin, 1);
  }
  setWidget(page);

  body->addWidget(plainLabel("Passlens", "headline"));
  body->addWidget(plainLabel(
      "Step through the passes of an MLIR model. See what each one changes, and what breaks.",
      "faint"));
  body->addSpacing(14);
  auto* open = new QPushButton(icon("open", &Theme::base), " Open a model…");
  open->setProperty("role", "primary");
  open->setAutoDefault(true);
  cards_.addButton(open);
  connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
  auto* invitation = new QHBoxLayout;
  invitation->addWidget(open);
  invitation->addWidget(
      plainLabel("  or drop a model, a log of passes or a workspace on this window", "faint"), 1);
  body->addLayout(invitation);
  body->addSpacing(22);

  auto* columns = new QHBoxLayout;
  columns->setSpacing(24);
  body->addLayout(columns);
  addExamples(addColumn(columns, "An example for each stage"), stageExamples);
  addExamples(addColumn(columns, "When something goes wrong"), faultExamples);
  recent_ = addColumn(columns, "Recent files");
}

void WelcomePage::addExamples(QLayout* column, std::span<const Example> examples) {
  for (const Example& example : examples) {
    QWidget* card = cardFor(example.title, example.summary, example.path);
    column->addWidget(card);
    if (!example.cases)
      continue;
    auto* cases = new QPushButton("Every case", card);
    cases->setProperty("role", "link");
    cases->setAutoDefault(true);
    cases->setAccessibleName(example.title + QString(": every case"));
    cases->adjustSize();
    cases->move(cardWidth - cases->width() - 6, 5);
    connect(cases, &QPushButton::clicked, this,
            [this, example] { emit fileChosen(example.cases); });
  }
}

void WelcomePage::setRecentFiles(const QStringList& paths) {
  while (const std::unique_ptr<QLayoutItem> old{recent_->takeAt(0)})
    old->widget()->deleteLater();
  for (const QString& path : paths.mid(0, stageExamples.size()))
    recent_->addWidget(cardFor(QFileInfo(path).fileName(), QFileInfo(path).path(), path));
  if (paths.isEmpty())
    recent_->addWidget(plainLabel("The files that you open will be listed here.", "faint"));
}

QWidget* WelcomePage::cardFor(const QString& title, const QString& detail, const QString& path) {
  auto* card = new QPushButton;
  card->setProperty("role", "card");
  card->setAccessibleName(title);
  card->setAutoDefault(true);
  cards_.addButton(card);
  card->setCursor(Qt::PointingHandCursor);
  auto* lines = new QVBoxLayout(card);
  lines->setContentsMargins(12, 8, 12, 8);
  lines->setSpacing(2);
  for (const auto& [text, role] : {std::pair(title, "title"), {detail, "faint"}})
    lines->addWidget(
        plainLabel(fontMetrics().elidedText(text, Qt::ElideMiddle, cardWidth - 30), role));
  card->setFixedSize(cardWidth, lines->sizeHint().height());
  connect(card, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
  return card;
}

} // namespace passlens
