#include "widgets/timeline/function_chooser.h"

#include "core/client/run/function_steps.h"
#include "core/model/formats/symbol_outline.h"

#include <QAbstractItemView>

namespace passlens {

FunctionChooser::FunctionChooser(Timeline& timeline) : timeline_(timeline) {
  setAccessibleName("Function");
  setToolTip("Show only the steps, the text and the graph of one function");
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(10);
  setMaxVisibleItems(24);
  showNames({});
  connect(this, &QComboBox::activated, this,
          [this](int index) { timeline_.setFunction(itemData(index).toString()); });
  connect(&timeline, &Timeline::functionChanged, this, [this] {
    if (currentData().toString() != timeline_.function())
      showNames({});
  });
  connect(&timeline, &Timeline::restarted, this, [this] {
    listing_.cancel();
    showNames({});
  });
}

void FunctionChooser::showPopup() {
  listing_.start(listFunctions(), [this] { QComboBox::showPopup(); });
}

void FunctionChooser::focusInEvent(QFocusEvent* event) {
  QComboBox::focusInEvent(event);
  if (count() <= 2 && !listing_.isRunning())
    listing_.start(listFunctions());
}

Task<> FunctionChooser::listFunctions() {
  QStringList names;
  const auto last = timeline_.session() ? timeline_.session()->lastStepWithIr() : std::nullopt;
  for (const StepIndex step :
       last ? QList{StepIndex(), std::min(timeline_.current(), *last)} : QList<StepIndex>())
    if (const Result<PagePtr> page = co_await timeline_.page(step))
      names += co_await inBackground(
          [read = *page] { return functionNamesIn(viewOf(read->listing.text)); });
  QSet<QString> twins;
  for (const QString& name : names)
    twins += name.section("::", -1);
  for (const QString& name : functionsIn(timeline_.plan()))
    if (!twins.contains(name))
      names += name;
  showNames(names);
}

void FunctionChooser::showNames(QStringList names) {
  names += timeline_.function();
  names.removeAll("");
  names.removeDuplicates();
  clear();
  addItem("All functions");
  for (const QString& name : names)
    addItem(name.mid(name.startsWith("::") ? 2 : 0), name);
  setCurrentIndex(static_cast<int>(names.indexOf(timeline_.function())) + 1);
  view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 30, 900));
}

} // namespace passlens
