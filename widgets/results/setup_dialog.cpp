#include "widgets/results/setup_dialog.h"

#include "core/client/files/arrays.h"
#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QCollator>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QScrollArea>

namespace passlens {
namespace {

QLineEdit* toleranceField(const QString& name, std::optional<double> value) {
  auto* field = new QLineEdit(value ? QString::number(*value, 'g', QLocale::FloatingPointShortest)
                                    : QString());
  field->setAccessibleName(name);
  field->setPlaceholderText("the bound of each op");
  return field;
}

/// Returns NaN for text that is no tolerance.
std::optional<double> numberIn(const QLineEdit* field) {
  bool isNumber = false;
  const double number = field->text().toDouble(&isNumber);
  if (field->text().trimmed().isEmpty())
    return std::nullopt;
  return isNumber && number >= 0 && std::isfinite(number) ? number : NAN;
}

} // namespace

SetupDialog::SetupDialog(QWidget* window, Signature signature, RunSetup setup)
    : QDialog(window), signature_(std::move(signature)), setup_(std::move(setup)),
      rtol_(toleranceField("Relative tolerance", setup_.tolerance.rtol)),
      atol_(toleranceField("Absolute tolerance", setup_.tolerance.atol)),
      remark_(wrappedLabel({}, "remark")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Inputs and expected outputs of @" + signature_.entry);
  setMinimumWidth(640);
  auto* rows = new QWidget;
  auto* form = new QFormLayout(rows);
  const auto addRow = [&](const QString& name, const QString& type, const QString& none) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItem(none);
    form->addRow(name + " (" + type + ')', box);
    connect(box, &QComboBox::currentIndexChanged, this, &SetupDialog::review);
    return box;
  };
  for (const Parameter& parameter : signature_.parameters)
    arguments_ +=
        addRow(QString("Argument %1").arg(arguments_.size()),
               typeTextOf(parameter.shape.value_or(Shape{-1}), parameter.type), "Made up");
  for (const ElementType& type : signature_.results)
    results_ += addRow(QString("Expected result %1").arg(results_.size()), type.name(), "None");
  form->addRow("&Relative tolerance", rtol_);
  form->addRow("&Absolute tolerance", atol_);
  auto* scroller = new QScrollArea;
  scroller->setWidget(rows);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  confirm_ = buttons->addButton("Use these", QDialogButtonBox::AcceptRole);
  confirm_->setDefault(true);
  QPushButton* adder = buttons->addButton("Add &files…", QDialogButtonBox::ResetRole);
  auto* column = new QVBoxLayout(this);
  column->addWidget(scroller, 1);
  column->addWidget(remark_);
  column->addWidget(buttons);
  connect(adder, &QPushButton::clicked, this, [this] { addFiles(askForFiles(this)); });
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  for (const QLineEdit* field : {rtol_, atol_})
    connect(field, &QLineEdit::textChanged, this, &SetupDialog::review);

  addArrays(setup_.inputs.given + setup_.expected);
  for (int index = 0; index < std::min(arguments_.size(), setup_.inputs.given.size()); ++index)
    arguments_[index]->setCurrentIndex(index + 1);
  for (int index = 0; index < std::min(results_.size(), setup_.expected.size()); ++index)
    results_[index]->setCurrentIndex(static_cast<int>(setup_.inputs.given.size()) + index + 1);
  review();
}

QStringList SetupDialog::askForFiles(QWidget* parent) {
  QStringList paths = QFileDialog::getOpenFileNames(parent, "Choose inputs and expected outputs",
                                                    {}, "NumPy arrays (*.npy *.npz)");
  QCollator order(QLocale::English);
  order.setNumericMode(true);
  std::ranges::sort(paths, order);
  return paths;
}

void SetupDialog::addArrays(const QList<GivenInput>& arrays) {
  arrays_ += arrays;
  for (const GivenInput& array : arrays)
    for (QComboBox* box : arguments_ + results_)
      box->addItem(QFileInfo(array.path).fileName() + "  (" +
                   typeTextOf(array.tensor.shape, array.tensor.type) + ')');
}

void SetupDialog::addFiles(const QStringList& paths) {
  const auto arrays = readArrays(paths);
  if (!arrays) {
    remark_->setText(sentence(arrays.error().message));
    return remark_->show();
  }
  QList<int> unused;
  for (int index = 0; index < arrays->size(); ++index)
    unused += static_cast<int>(arrays_.size()) + index;
  addArrays(*arrays);
  // A whole new set of inputs replaces the old one.
  const bool replaces = unused.size() >= arguments_.size() && unused.size() != results_.size();
  for (qsizetype number = 0; QComboBox* box : arguments_) {
    const Signature alone{signature_.entry, {signature_.parameters[number++]}};
    const auto suited = std::ranges::find_if(unused, [&](int array) {
      return static_cast<bool>(inputsFor(alone, {.given = {arrays_[array]}}));
    });
    if (suited != unused.end() && (replaces || box->currentIndex() == 0))
      box->setCurrentIndex(unused.takeAt(suited - unused.begin()) + 1);
  }
  if (chosenIn(arguments_).size() == arguments_.size() && unused.size() == results_.size())
    for (QComboBox* box : results_)
      box->setCurrentIndex(unused.takeFirst() + 1);
}

QList<GivenInput> SetupDialog::chosenIn(const QList<QComboBox*>& boxes) const {
  QList<GivenInput> chosen;
  for (const QComboBox* box : boxes)
    if (box->currentIndex() > 0)
      chosen += arrays_[box->currentIndex() - 1];
  return chosen;
}

RunSetup SetupDialog::setup() const {
  RunSetup setup{
      setup_.entry, setup_.inputs, chosenIn(results_), {numberIn(rtol_), numberIn(atol_)}};
  setup.inputs.given = chosenIn(arguments_);
  setup.inputs.round = setup.inputs.given.isEmpty() ? setup.inputs.round : 0;
  return setup;
}

void SetupDialog::review() {
  const RunSetup chosen = setup();
  const qsizetype given = chosen.inputs.given.size();
  QString obstacle;
  if (std::isnan(chosen.tolerance.rtol.value_or(0) + chosen.tolerance.atol.value_or(0)))
    obstacle = "a tolerance is a number that is not negative, such as 1e-3";
  else if ((given > 0 || !chosen.expected.isEmpty()) && given < arguments_.size())
    obstacle = "each argument needs an array, once one has, or a result is expected";
  else if (!chosen.expected.isEmpty() && chosen.expected.size() < results_.size())
    obstacle = "either all results are expected, or none";
  else if (const auto inputs = given > 0 ? inputsFor(signature_, chosen.inputs) : QList<Tensor>();
           !inputs)
    obstacle = inputs.error().message;
  remark_->setText(obstacle.isEmpty() ? "" : sentence(obstacle));
  remark_->setVisible(!obstacle.isEmpty());
  confirm_->setEnabled(obstacle.isEmpty());
}

} // namespace passlens
