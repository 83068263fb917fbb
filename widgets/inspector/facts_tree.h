#pragma once

#include "core/model/ir/op_details.h"
#include "core/model/run/problem.h"

#include <QTreeWidget>

namespace passlens {

/// An op's problems, values, place, types and attributes.
class FactsTree : public QTreeWidget {
  Q_OBJECT

public:
  FactsTree();

  /// `code` has the text of each of the op's code lines, where its file is there.
  void showOp(const OpDetails& op, const QList<Problem>& problems, const QString& sourceLine,
              const QStringList& code);

signals:
  /// The user has chosen the op that defines an operand.
  void opChosen(passlens::OpId op);

private:
  QTreeWidgetItem* addRow(const QString& name, const QString& text);
  void addFacts(const QString& heading, const QList<Fact>& facts);
};

} // namespace passlens
