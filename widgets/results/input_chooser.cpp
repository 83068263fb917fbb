#include "widgets/results/input_chooser.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/results/setup_dialog.h"

#include <QBoxLayout>

namespace passlens {

InputChooser::InputChooser(ExecutionResults& results)
    : results_(results), entry_(new QComboBox), source_(new QComboBox), seed_(new QSpinBox) {
  entry_->setAccessibleName("Function to execute");
  entry_->setToolTip("The function to execute");
  entry_->setMaximumWidth(90);
  source_->setAccessibleName("Inputs");
  source_->addItems({"Random", "Zeros", "Ones", "Ramp", "Edge values", "Files…"});
  seed_->setAccessibleName("Seed");
  seed_->setToolTip("The seed of random inputs and of elided weights");
  seed_->setPrefix("seed ");
  seed_->setMaximum(99'999);
  seed_->setMaximumWidth(seed_->sizeHint().width());
  seed_->setMaximum(INT_MAX);
  seed_->setKeyboardTracking(false);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  for (QWidget* part :
       std::initializer_list<QWidget*>{plainLabel("Inputs", "faint"), source_, seed_, entry_})
    row->addWidget(part);

  connect(source_, &QComboBox::activated, this, [this](int index) {
    index == source_->count() - 1
        ? (results_.setup().inputs.given.isEmpty() ? chooseFiles() : openDialog())
        : usePreset(static_cast<InputPreset>(index));
  });
  connect(seed_, &QSpinBox::valueChanged, this, [this](int seed) {
    RunSetup setup = results_.setup();
    setup.inputs.seed = seed;
    results_.setSetup(setup);
  });
  connect(entry_, &QComboBox::textActivated, this, [this](const QString& entry) {
    RunSetup setup = results_.setup();
    setup.entry = entry;
    results_.setSetup(setup);
  });
  connect(&results, &ExecutionResults::setupChanged, this, &InputChooser::showSetup);
  showSetup();
}

void InputChooser::usePreset(InputPreset preset) {
  const RunSetup& old = results_.setup();
  results_.setSetup({old.entry, {.preset = preset, .seed = old.inputs.seed}, {}, old.tolerance});
}

void InputChooser::chooseFiles() {
  showSetup();
  if (const QStringList paths = SetupDialog::askForFiles(this); !paths.isEmpty())
    openDialog(paths);
}

void InputChooser::openDialog(const QStringList& paths) {
  opening_.start(results_.signature(), [this, paths](const Result<Signature>& signature) {
    if (!signature)
      return emit failed(signature.error());
    auto* dialog = new SetupDialog(window(), *signature, results_.setup());
    dialog->addFiles(paths);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { results_.setSetup(dialog->setup()); });
    dialog->open();
  });
}

void InputChooser::showSetup() {
  const RunSetup& setup = results_.setup();
  const int files = source_->count() - 1;
  QStringList paths;
  for (const GivenInput& input : setup.inputs.given)
    paths += QString("Argument %1: %2").arg(paths.size()).arg(input.path);
  source_->setItemText(files, paths.isEmpty() ? "Files…" : counted(paths.size(), "file") + "…");
  source_->setToolTip(
      plainToolTip(paths.isEmpty() ? "Where the function's inputs come from" : paths.join('\n')));
  source_->setCurrentIndex(paths.isEmpty() ? static_cast<int>(setup.inputs.preset) : files);
  const QSignalBlocker quiet(seed_);
  seed_->setValue(static_cast<int>(std::min<quint64>(setup.inputs.seed, INT_MAX)));
  entry_->clear();
  entry_->addItems(results_.entries());
  entry_->setCurrentText(setup.entry);
  entry_->setHidden(results_.entries().size() < 2);
}

} // namespace passlens
