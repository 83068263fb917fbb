#include "widgets/pipeline/pass_form.h"

#include "widgets/frame/controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace passlens {

PassForm::PassForm() {
  setAccessibleName("Options of the pass");
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QLayout* PassForm::startPage() {
  // A field of the old page may be in the middle of its signal.
  if (QWidget* old = takeWidget())
    old->deleteLater();
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setAlignment(Qt::AlignTop);
  column->setSpacing(4);
  setWidget(page);
  return column;
}

void PassForm::showHint(const QString& text) {
  startPage()->addWidget(wrappedLabel(text, "faint"));
}

void PassForm::showPass(const PassSpec& pass, const PassInfo* info, bool isEditable) {
  QLayout* column = startPage();
  pass_ = pass;
  column->addWidget(wrappedLabel(pass.name, "title"));
  if (pass.reportsFindings())
    return column->addWidget(
        wrappedLabel("Lists every violation of the target that is set in the toolbar. It "
                     "changes nothing, and its findings stop nothing.",
                     ""));
  column->addWidget(wrappedLabel(info ? info->description : "MLIR has no pass of this name.", ""));
  const auto addField = [&](const QString& name, QWidget* field, const QString& description) {
    column->addItem(new QSpacerItem(0, 8));
    column->addWidget(wrappedLabel(name, "title"));
    if (!description.isEmpty())
      column->addWidget(wrappedLabel(description, "faint"));
    if (field) {
      field->setAccessibleName(name);
      column->addWidget(field);
    }
  };
  for (const OptionInfo& option : info ? info->options : QList<OptionInfo>())
    addField(option.name, isEditable ? fieldFor(option) : nullptr, option.description);
  if (isEditable)
    addField("Runs on", nestingField(),
             "The ops that the pass is nested under, from the outside in.");
}

QWidget* PassForm::fieldFor(const OptionInfo& option) {
  const QString value = optionValue(pass_.options, option.name);
  const auto set = [this, name = option.name](const QString& newValue) {
    if (newValue == optionValue(pass_.options, name))
      return;
    pass_.options = withOption(pass_.options, name, newValue);
    emit edited(pass_);
  };
  if (!option.type.isEmpty() && option.choices.isEmpty()) {
    auto* field = new QLineEdit(value);
    field->setPlaceholderText("default (" + option.type + ')');
    connect(field, &QLineEdit::editingFinished, widget(), [this, field, set] {
      if (widget() && widget()->isAncestorOf(field))
        set(field->text().trimmed());
    });
    return field;
  }
  QStringList choices = QStringList{""} +
                        (option.choices.isEmpty() ? QStringList{"true", "false"} : option.choices) +
                        QStringList{value};
  choices.removeDuplicates();
  auto* field = new QComboBox;
  for (const QString& choice : choices)
    field->addItem(choice.isEmpty() ? "default" : choice, choice);
  field->setCurrentIndex(static_cast<int>(choices.indexOf(value)));
  connect(field, &QComboBox::currentIndexChanged, this,
          [field, set] { set(field->currentData().toString()); });
  return field;
}

QWidget* PassForm::nestingField() {
  auto* field = new QLineEdit(pass_.nesting.join(' '));
  field->setPlaceholderText("the module, or whatever the pass needs");
  connect(field, &QLineEdit::editingFinished, widget(), [this, field] {
    const QStringList nesting = field->text().split(' ', Qt::SkipEmptyParts);
    if (widget() && widget()->isAncestorOf(field) &&
        std::exchange(pass_.nesting, nesting) != nesting)
      emit edited(pass_);
  });
  return field;
}

} // namespace passlens
