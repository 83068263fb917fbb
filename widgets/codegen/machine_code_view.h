#pragma once

#include "core/client/codegen/machine_code_store.h"
#include "widgets/code/code_pane.h"

#include <QBoxLayout>

namespace passlens {

/// LLVM IR or assembly of the last step. The gutter has each instruction's line in the user's file.
class MachineCodeView : public CodePane {
  Q_OBJECT

public:
  /// A brief view always has the assembly, without remarks. Any other follows the timeline.
  enum class Form { Full, Brief };

  MachineCodeView(Timeline& passes, MachineCodeStore& store, Form form);

  CodeEdit* edit() const override { return edit_; }
  NameNavigator* names() const override { return names_; }
  QString title() const { return title_->text(); }
  /// Says what Passlens had to lower itself.
  QString caveat() const { return caveat_->text(); }
  QHBoxLayout* tools() const { return tools_; }
  /// While nothing is selected, the view opens at the code of this place in the user's file.
  void favour(Position source);

private:
  Task<> refresh() override;
  BackendStage stage() const;
  void showHeading(const MachineCode& code);
  void showLabelsAndRemarks(const MachineCode& code);
  void showSelection();
  void selectAtCursor();

  MachineCodeStore& store_;
  Form form_;
  QHBoxLayout* tools_;
  QLabel* title_;
  QLabel* caveat_;
  QLabel* lack_;
  QStackedWidget* pages_;
  CodeEdit* edit_;
  NameNavigator* names_;
  /// The list is empty while the text on screen is out of date.
  QList<ListedOp> instructions_;
  Position favoured_;
};

} // namespace passlens
