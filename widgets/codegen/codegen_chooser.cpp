#include "widgets/codegen/codegen_chooser.h"

#include <QComboBox>
#include <QLineEdit>

namespace passlens {

void addCodegenChooser(QBoxLayout* strip, RunSettings& settings) {
  auto* level = new QComboBox;
  level->setAccessibleName("Optimization level");
  level->setToolTip("LLVM's optimization level");
  level->addItems({"-O0", "-O1", "-O2", "-O3"});
  auto* cpu = new QLineEdit;
  cpu->setAccessibleName("Processor");
  cpu->setToolTip("The processor that LLVM builds for, such as x86-64-v3 or znver4");
  cpu->setPlaceholderText("This CPU");
  cpu->setFixedWidth(cpu->fontMetrics().horizontalAdvance("x86-64-v3____"));
  strip->addWidget(level);
  strip->addWidget(cpu);

  const auto show = [level, cpu, &settings] {
    level->setCurrentIndex(settings.codegen().optLevel);
    cpu->setText(settings.codegen().cpu);
  };
  const auto take = [level, cpu, &settings] {
    settings.setCodegen({level->currentIndex(), cpu->text().trimmed()});
  };
  show();
  QObject::connect(&settings, &RunSettings::codegenChanged, level, show);
  QObject::connect(level, &QComboBox::activated, &settings, take);
  QObject::connect(cpu, &QLineEdit::editingFinished, level, take);
}

} // namespace passlens
