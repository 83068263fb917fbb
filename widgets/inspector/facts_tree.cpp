#include "widgets/inspector/facts_tree.h"

#include "widgets/frame/controls.h"
#include "widgets/inspector/histogram.h"
#include "widgets/style/icons.h"

#include <QHeaderView>

namespace passlens {

FactsTree::FactsTree() {
  styleAsList(this, "Facts of the op");
  setUniformRowHeights(false);
  setColumnCount(2);
  setHeaderHidden(true);
  setVerticalScrollMode(ScrollPerPixel);
  header()->setStretchLastSection(true);
  const auto choose = [this](const QTreeWidgetItem* row) {
    if (const QVariant op = row->data(0, Qt::UserRole); op.isValid())
      emit opChosen(OpId{op.toInt()});
  };
  connect(this, &QTreeWidget::itemClicked, this, choose, Qt::DirectConnection);
  connect(this, &QTreeWidget::itemActivated, this, choose, Qt::DirectConnection);
}

/// Without a name, the text has the whole row.
QTreeWidgetItem* FactsTree::addRow(const QString& name, const QString& text) {
  auto* row = new QTreeWidgetItem(this, name.isEmpty() ? QStringList{text}
                                                       : QStringList{name, text.left(200)});
  row->setFirstColumnSpanned(name.isEmpty());
  row->setForeground(0, name.isEmpty() ? theme().text : theme().faint);
  for (const int column : {0, 1})
    row->setToolTip(column, plainToolTip(name.isEmpty() ? text : name + ": " + text));
  return row;
}

void FactsTree::addFacts(const QString& heading, const QList<Fact>& facts) {
  if (facts.isEmpty())
    return;
  QFont bold = font();
  bold.setBold(true);
  addRow({}, heading)->setFont(0, bold);
  for (const Fact& fact : facts) {
    QTreeWidgetItem* row = addRow(fact.name, fact.text);
    if (fact.op != OpId::None) {
      row->setData(0, Qt::UserRole, static_cast<int>(fact.op));
      row->setForeground(0, theme().accent);
    }
  }
}

void FactsTree::showOp(const OpDetails& op, const QList<Problem>& problems,
                       const QString& sourceLine, const QStringList& code) {
  clear();
  for (const Problem& problem : problems) {
    addRow({}, problem.message)->setIcon(0, iconOf(problem.severity));
    if (!problem.fix.sentence.isEmpty())
      addRow("Fix", problem.fix.sentence);
  }
  if (op.values)
    addRow({}, summaryOf(*op.values));
  if (op.values && op.values->bins.size() > 1)
    setItemWidget(addRow({}, {}), 0, new Histogram(*op.values));
  if (op.source)
    addRow(QString("Line %1").arg(op.source.line), sourceLine);
  for (const QString& layer : op.layers)
    addRow("Layer", layer);
  for (qsizetype index = 0; index < op.codeLines.size(); ++index) {
    addRow("Code", op.codeLines[index]);
    if (!code[index].isEmpty())
      addRow({}, code[index])->setFont(0, codeFont());
  }
  addFacts("Operands", op.operands);
  addFacts("Results", op.results);
  addFacts("Attributes", op.attributes);
  setColumnWidth(0, fontMetrics().horizontalAdvance("indexing_maps") + 12);
}

} // namespace passlens
