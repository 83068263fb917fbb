#include "widgets/timeline/step_finder.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

#include <QAbstractItemView>
#include <QCompleter>

#include <set>

namespace passlens {

StepFinder::StepFinder(Workbench& workbench)
    : workbench_(workbench), field_(new QLineEdit), answer_(wrappedLabel({}, "verdict")) {
  field_->setPlaceholderText("Find where an op first appears, or a pass");
  field_->setAccessibleName("Op or pass to find");
  auto* completer = new QCompleter(&names_, this);
  completer->setFilterMode(Qt::MatchContains);
  completer->setCaseSensitivity(Qt::CaseInsensitive);
  completer->popup()->setAccessibleName("Ops and passes");
  field_->setCompleter(completer);
  QVBoxLayout* column = tightColumn(this);
  addStrip(column)->addWidget(field_);
  column->addWidget(answer_);
  say({});

  connect(field_, &QLineEdit::textEdited, this, [this] {
    say({});
    listNames();
  });
  connect(field_, &QLineEdit::returnPressed, this, [this] { find(field_->text().trimmed()); });
  // Enter in the list comes to the field too, and a click does not.
  connect(completer->popup(), &QAbstractItemView::clicked, this, [this] { find(field_->text()); });
  connect(&workbench, &Workbench::runStarted, this, [this] { say({}); });
}

void StepFinder::ask() {
  field_->selectAll();
  field_->setFocus();
}

void StepFinder::listNames() {
  std::set<QString> ops;
  QStringList passes;
  for (const Step& step : workbench_.passSteps())
    for (const OpCount& kind : step.opCounts)
      ops.insert(kind.name);
  for (const PassSpec& pass : workbench_.passPlan())
    passes += pass.name;
  passes.removeDuplicates();
  if (const QStringList names = QStringList(ops.begin(), ops.end()) + passes;
      names != names_.stringList())
    names_.setStringList(names);
}

void StepFinder::find(const QString& typed) {
  listNames();
  const QStringList names = names_.stringList().filter(typed, Qt::CaseInsensitive);
  if (typed.isEmpty() || names.isEmpty())
    return say(typed.isEmpty() ? ""
                               : QString("No step%1 has an op or a pass of this name.")
                                     .arg(workbench_.isRunning() ? " so far" : ""));
  const QString name = names.contains(typed) ? typed : names.first();
  field_->setText(name);
  std::ranges::count(workbench_.passPlan(), name, &PassSpec::name) > 0 ? findPass(name)
                                                                       : findOp(name);
}

void StepFinder::findOp(const QString& name) {
  const QList<Step> steps = workbench_.passSteps();
  const auto first =
      std::ranges::find_if(steps, [&](const Step& step) { return step.countOf(name) > 0; });
  const auto gone = std::find_if(
      first, steps.end(), [&](const Step& step) { return step.hasIr && step.countOf(name) == 0; });
  const auto titleOfStep = [&](const Step& step) {
    return QString("step %1 (%2)")
        .arg(step.index.value)
        .arg(workbench_.passPlan()[step.index.value].name);
  };
  workbench_.goToPass(first->index);
  say(name +
      (first == steps.begin() ? " is in the input" : " first appears in " + titleOfStep(*first)) +
      (gone == steps.end() ? "." : ", and is gone in " + titleOfStep(*gone) + '.'));
  workbench_.requestPage(first->index, selecting_.renew(),
                         [this, name, step = first->index](const Result<PagePtr>& page) {
                           if (const ListedOp* op =
                                   page ? (*page)->listing.firstNamed(name) : nullptr)
                             workbench_.selection().pick({step, {op->id}, op->source});
                         });
}

void StepFinder::findPass(const QString& name) {
  const Plan plan = workbench_.passPlan();
  std::vector<int> uses;
  for (int index = 0; index < plan.size(); ++index)
    if (plan[index].name == name &&
        (uses.empty() || workbench_.isRunning() || index < workbench_.passSteps().size()))
      uses.push_back(index);
  const qsizetype next =
      (std::ranges::upper_bound(uses, workbench_.currentPass().value) - uses.begin()) %
      std::ssize(uses);
  workbench_.goToPass({uses[next]});
  say(uses.size() == 1
          ? ""
          : QString("Use %1 of %2. Enter goes to the next.").arg(next + 1).arg(uses.size()));
}

void StepFinder::say(const QString& text) {
  selecting_.drop();
  answer_->setText(text);
  answer_->setHidden(text.isEmpty());
}

} // namespace passlens
