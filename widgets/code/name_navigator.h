#pragma once

#include "core/model/text/references.h"
#include "widgets/code/code_edit.h"
#include "widgets/code/hover.h"

#include <QLabel>
#include <QListWidget>

namespace passlens {

/// Lights up the name under an editor's cursor wherever it stands, and goes to its definition.
/// As a widget it is the list of the name's uses, hidden until it is asked for.
class NameNavigator : public QWidget {
  Q_OBJECT

public:
  explicit NameNavigator(CodeEdit* edit);

  /// Pass the references of the editor's text, or null while they are not known.
  void setReferences(std::shared_ptr<const References> references);
  void goToDefinition();
  void listUses();
  /// Returns the line and the offset of each symbol that the text defines.
  QList<std::pair<QString, int>> symbols() const;
  void jumpTo(int offset);
  Hover& hover() const { return *hover_; }

private:
  /// Returns the name at the cursor, or else the first one on its line.
  const Mention* chosenName() const;
  std::string_view textOf(const Mention& mention) const;
  void lightUp();
  void say(const QString& text);

  CodeEdit* edit_;
  std::shared_ptr<const References> references_;
  Hover* hover_;
  QLabel* heading_;
  QListWidget* uses_;
};

} // namespace passlens
