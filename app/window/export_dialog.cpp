#include "app/window/export_dialog.h"

#include "widgets/frame/controls.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>

namespace passlens {

ExportDialog::ExportDialog(QWidget* window, QString stem, const Timeline& timeline, bool isAll)
    : QDialog(window), stem_(std::move(stem)), plan_(timeline.plan()), step_(timeline.current()),
      title_(timeline.titleOf(step_)), scope_(new QComboBox), format_(new QComboBox),
      withLocations_(new QCheckBox("With &locations")),
      finishesLowering_(new QCheckBox("Let Passlens finish the l&owering")), path_(new QLineEdit),
      remark_(plainLabel({}, "faint")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Export");
  setMinimumWidth(580);
  scope_->setAccessibleName("Steps");
  scope_->addItems({title_, "All steps"});
  scope_->setCurrentIndex(isAll ? 1 : 0);
  format_->setAccessibleName("Format");
  for (const FormatInfo& info : allFormats())
    format_->addItem(info.title);
  path_->setAccessibleName("Destination");
  auto* browser = new QPushButton("&Browse…");
  browser->setAutoDefault(false);
  auto* destination = new QHBoxLayout;
  destination->addWidget(path_);
  destination->addWidget(browser);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  confirm_ = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
  confirm_->setDefault(true);

  auto* form = new QFormLayout(this);
  form->addRow("&Steps", scope_);
  form->addRow("&Format", format_);
  form->addRow("", withLocations_);
  form->addRow("", finishesLowering_);
  form->addRow("To", destination);
  form->addRow("", remark_);
  form->addRow(buttons);

  connect(scope_, &QComboBox::currentIndexChanged, this, &ExportDialog::suggestPath);
  connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::suggestPath);
  connect(path_, &QLineEdit::textChanged, this, [this](const QString& typed) {
    // An extension that is typed chooses the format.
    const ExportFormat format = formatOfFile(typed);
    if (path_->isModified() && typed.endsWith(infoOf(format).suffix) &&
        !typed.endsWith(infoOf(options().format).suffix))
      choose(format);
    review();
  });
  connect(browser, &QPushButton::clicked, this, &ExportDialog::browse);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  suggestPath();
  path_->selectAll();
  path_->setFocus();
}

ExportOptions ExportDialog::options() const {
  return {.format = allFormats()[format_->currentIndex()].format,
          .withLocations = withLocations_->isChecked(),
          .finishesLowering = finishesLowering_->isChecked()};
}

StepIndex ExportDialog::step() const {
  return scope_->currentIndex() == 0 ? step_ : StepIndex{static_cast<int>(plan_.size()) - 1};
}

QString ExportDialog::path() const {
  const QString typed = path_->text();
  return typed.startsWith("~/") ? QDir::homePath() + typed.sliced(1)
                                : QFileInfo(stem_).dir().absoluteFilePath(typed);
}

void ExportDialog::suggestPath() {
  if (!path_->isModified())
    path_->setText(isReport() ? stem_ + "-report.html"
                   : isAll()  ? stem_ + "-steps"
                              : stem_ + '-' + exportNameOf(plan_, step_, options().format));
  review();
}

void ExportDialog::review() {
  const ExportFormat format = options().format;
  scope_->setItemText(0, (isReport() ? "Up to " : "") + title_);
  scope_->setItemText(1, isReport() ? "All steps" : "All steps, a file for each");
  withLocations_->setEnabled(format == ExportFormat::Mlir || format == ExportFormat::Generic);
  const bool isOfLlvm = format == ExportFormat::Llvm || isCompiled(format);
  finishesLowering_->setEnabled(isOfLlvm);
  const bool exists = !path_->text().isEmpty() && QFileInfo::exists(path());
  confirm_->setEnabled(!path_->text().isEmpty() && (format != ExportFormat::Test || !isAll()));
  confirm_->setText(exists && !isAll() ? "Replace" : "Export");
  remark_->setText(
      exists     ? (isAll() ? "An earlier export to this folder will be replaced."
                            : "This file exists, and will be replaced.")
      : isOfLlvm ? "This needs a step in the LLVM dialect, such as the last of to-llvm."
      : format == ExportFormat::Test
          ? "The input of one step's pass, with CHECK lines for its result."
      : isReport()      ? "The timeline, diffs, graphs and findings, for a bug report."
      : isGraph(format) ? "The whole graph, folded and coloured as it is in the window."
                        : "");
}

void ExportDialog::browse() {
  const QString chosen =
      isAll()
          ? QFileDialog::getExistingDirectory(this, "Export all steps to", QFileInfo(path()).path())
          : QFileDialog::getSaveFileName(this, "Export to", path(), {}, nullptr,
                                         QFileDialog::DontConfirmOverwrite);
  if (!chosen.isEmpty()) {
    path_->selectAll();
    path_->insert(chosen);
  }
}

} // namespace passlens
