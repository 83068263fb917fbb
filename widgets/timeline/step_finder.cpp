#include "widgets/timeline/step_finder.h"

#include "core/client/run/function_steps.h"
#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QAbstractItemView>
#include <QCompleter>

#include <set>

namespace passlens {

StepFinder::StepFinder(Timeline& timeline)
    : timeline_(timeline), field_(new QLineEdit), answer_(wrappedLabel({}, "verdict")) {
  field_->setPlaceholderText("Find an op, a pass, a symbol or text");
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
  // Enter in the popup reaches the field too, but a click does not.
  connect(completer->popup(), &QAbstractItemView::clicked, this, [this] { find(field_->text()); });
  connect(&timeline, &Timeline::restarted, this, [this] { say({}); });
}

void StepFinder::ask() {
  field_->selectAll();
  field_->setFocus();
}

void StepFinder::listNames() {
  std::set<QString> ops;
  QStringList passes;
  for (const Step& step : timeline_.steps())
    for (const OpCount& kind : step.opCounts)
      ops.insert(kind.name);
  for (const PassSpec& pass : timeline_.plan())
    passes += pass.name;
  passes.removeDuplicates();
  if (const QStringList names =
          QStringList(ops.begin(), ops.end()) + passes + functionsIn(timeline_.plan());
      names != names_.stringList())
    names_.setStringList(names);
}

void StepFinder::find(const QString& typed) {
  listNames();
  const QStringList names = names_.stringList().filter(typed, Qt::CaseInsensitive);
  if (typed.isEmpty() || !timeline_.session())
    return say({});
  const QString name =
      names.isEmpty() || names.contains(typed) || typed.startsWith('@') ? typed : names.first();
  field_->setText(name);
  if (names.isEmpty() || name.startsWith('@'))
    return findText(name);
  std::ranges::count(timeline_.plan(), name, &PassSpec::name) > 0 ? findPass(name) : findOp(name);
}

void StepFinder::findText(const QString& text) {
  say("Searching the steps…");
  selecting_.start(firstWithText(timeline_.session(), text), [this](const Pick& found) {
    if (found.ops.isEmpty())
      return say(QString("No step%1 has this op, pass or text.")
                     .arg(timeline_.isRunning() ? " so far" : ""));
    timeline_.goTo(found.step);
    timeline_.selection().pick(found);
    say(found.step.value == 0 ? "This is in the input."
                              : QString("This first appears in step %1 (%2).")
                                    .arg(found.step.value)
                                    .arg(timeline_.plan()[found.step.value].name));
  });
}

void StepFinder::findOp(const QString& name) {
  const QList<Step> steps = timeline_.steps();
  const auto first =
      std::ranges::find_if(steps, [&](const Step& step) { return step.countOf(name) > 0; });
  const auto gone = std::find_if(first, steps.end(), [&](const Step& step) {
    return step.hasIr && !step.doubts.isPartial && step.countOf(name) == 0;
  });
  const auto titleOfStep = [&](const Step& step) {
    return QString("step %1 (%2)")
        .arg(step.index.value)
        .arg(timeline_.plan()[step.index.value].name);
  };
  timeline_.goTo(first->index);
  say(name +
      (first == steps.begin() ? " is in the input" : " first appears in " + titleOfStep(*first)) +
      (gone == steps.end() ? "." : ", and is gone in " + titleOfStep(*gone) + '.'));
  selecting_.start(timeline_.page(first->index),
                   [this, name, step = first->index](const Result<PagePtr>& page) {
                     if (const ListedOp* op = page ? (*page)->listing.firstNamed(name) : nullptr)
                       timeline_.selection().pick({step, {op->id}, op->source});
                   });
}

void StepFinder::findPass(const QString& name) {
  const Plan plan = timeline_.plan();
  std::vector<int> uses;
  for (int index = 0; index < plan.size(); ++index)
    if (plan[index].name == name &&
        (uses.empty() || timeline_.isRunning() || index < timeline_.steps().size()))
      uses.push_back(index);
  const qsizetype next =
      (std::ranges::upper_bound(uses, timeline_.current().value) - uses.begin()) % std::ssize(uses);
  timeline_.goTo({uses[next]});
  say(uses.size() == 1
          ? ""
          : QString("Use %1 of %2. Enter goes to the next.").arg(next + 1).arg(uses.size()));
}

void StepFinder::say(const QString& text) {
  selecting_.cancel();
  answer_->setText(text);
  answer_->setHidden(text.isEmpty());
}

} // namespace passlens
