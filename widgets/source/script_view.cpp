#include "widgets/source/script_view.h"

#include "core/model/common/words.h"
#include "core/model/text/script_handles.h"
#include "widgets/frame/controls.h"

#include <QScopedValueRollback>

namespace passlens {

ScriptView::ScriptView(TimelineStack& timelines, Scripts& scripts, Document& input)
    : CodePane(timelines.passes()), timelines_(timelines), scripts_(scripts), input_(input),
      chooser_(new QComboBox), edit_(new SourceEdit), names_(new NameNavigator(edit_)),
      remark_(wrappedLabel({}, "remark")) {
  edit_->setAccessibleName("Script");
  edit_->setWraps(true);
  edit_->setWrapIndentMode(CodeEdit::WrapIndentIndented);
  chooser_->setAccessibleName("Transform script");
  chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  tools_->addWidget(chooser_, 1);
  column->addWidget(edit_, 1);
  column->addWidget(remark_);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);
  edit_->installEventFilter(this);
  say({});

  connect(&scripts, &Scripts::listChanged, this, &ScriptView::listScripts);
  connect(&scripts, &Scripts::stateChanged, this, &ScriptView::listScripts);
  connect(&input, &Document::stateChanged, this, &ScriptView::listScripts);
  connect(&input, &Document::opened, this, [this] {
    inputHasScript_ = false;
    listScripts();
  });
  connect(&timelines.passes(), &Timeline::stepAdded, this, [this](const Step& step) {
    if (step.index.value > 0 || timeline().hasBrokenEdit())
      return;
    inputHasScript_ = step.countOf("transform.named_sequence") > 0 && input_.source().isText() &&
                      timeline().source().runsPipeline;
    listScripts();
  });
  connect(this, &Pane::restarted, this, [this] { say({}); });
  connect(this, &Pane::problemsChanged, this,
          [this] { isVisible() ? showProblems() : invalidate(); });
  connect(&timelines, &TimelineStack::changed, this, [this] {
    if (shownRewrite_ != timelines_.currentRewrite())
      isVisible() ? showCurrentOp() : invalidate();
  });
  connect(chooser_, &QComboBox::activated, this, [this](int index) { choose(listed_[index]); });
  connect(edit_, &CodeEdit::textChanged, this, &ScriptView::passEditOn);
  connect(edit_, &CodeEdit::userMoved, this, &ScriptView::selectAtCursor);
}

void ScriptView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextBesideIcon);
}

// The profile and the remark appear below the text while the user works in it.
bool ScriptView::eventFilter(QObject* watched, QEvent* event) {
  if (watched == edit_ && event->type() == QEvent::Resize && edit_->hasFocus())
    QTimer::singleShot(0, this, [this] { edit_->ensureCursorVisible(); });
  return CodePane::eventFilter(watched, event);
}

void ScriptView::listScripts() {
  listed_ = scripts_.documents();
  if (inputHasScript_)
    listed_ += &input_;
  chooser_->clear();
  for (const Document* script : listed_)
    chooser_->addItem(script->fileName() + (script->isEdited() ? " •" : ""));
  choose(listed_.contains(document_) ? document_.get() : listed_.value(0));
}

void ScriptView::choose(Document* script) {
  chooser_->setCurrentIndex(static_cast<int>(listed_.indexOf(script)));
  if (std::exchange(document_, script) == script)
    return;
  disconnect(following_);
  if (script)
    following_ = connect(script, &Document::textChanged, this, [this] {
      if (!isCopyingText_)
        invalidate();
    });
  hasOtherFile_ = true;
  invalidate();
  emit documentChanged();
}

QString ScriptView::fileOf(const Document& script) const {
  return &script == &input_ && timeline().session() ? timeline().session()->config().fileName
                                                    : script.path();
}

Task<> ScriptView::refresh() {
  if (!document_)
    co_return showMessage("The pipeline reads no transform script.");
  const QByteArray text = document_->source().bytes;
  const bool isNew = hasOtherFile_;
  if (isNew) {
    co_await edit_->openFileText(text);
    hasOtherFile_ = false;
    if (const size_t start = edit_->bytes().find("transform.named_sequence");
        document_ == &input_ && start != std::string_view::npos)
      edit_->moveTo(static_cast<int>(start));
  } else if (edit_->fileText() != text) {
    const QScopedValueRollback copying(isCopyingText_, true);
    edit_->setFileText(text);
  }
  names_->setReferences(std::make_shared<References>(edit_->bytes()));
  showContent();
  showProblems();
  // Lines are wrapped when they are first painted.
  if (isNew && !timelines_.currentRewrite())
    connect(
        edit_, &CodeEdit::SCN_PAINTED, this, [this] { edit_->scrollTo(edit_->cursorLine(), 0); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
  showCurrentOp();
  if (const Position place = std::exchange(wantedPlace_, {}))
    edit_->moveTo(edit_->positionFromLineIndex(std::min(place.line, edit_->lines()) - 1, 0));
}

void ScriptView::passEditOn() {
  if (isCopyingText_ || hasOtherFile_ || !document_)
    return;
  const QScopedValueRollback copying(isCopyingText_, true);
  names_->setReferences(nullptr);
  document_->edit(edit_->fileText());
}

void ScriptView::showProblems() {
  if (!document_ || hasOtherFile_)
    return;
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& problem : timeline().problems())
    if (problem.elsewhere ? isSameFile(problem.elsewhere.file, fileOf(*document_))
                          : document_ == &input_ && problem.subject.source)
      placed.emplaceBack(problem.elsewhere ? problem.elsewhere.position : problem.subject.source,
                         problem);
  edit_->showProblems(placed);
}

bool ScriptView::showPlace(const FilePlace& place) {
  const auto script = std::ranges::find_if(
      listed_, [&](const Document* one) { return isSameFile(place.file, fileOf(*one)); });
  if (script == listed_.end())
    return false;
  wantedPlace_ = place.position;
  choose(*script);
  invalidate();
  return true;
}

void ScriptView::showCurrentOp() {
  const Rewrite* rewrite = timelines_.currentRewrite();
  const bool hasMoved = std::exchange(shownRewrite_, rewrite) != rewrite;
  const FilePlace place = rewrite ? rewrite->script : FilePlace();
  if (hasMoved)
    say(place && !rewrite->reason.isEmpty() ? "This op failed: " + rewrite->reason + '.' : "");
  const bool isHere = place && document_ && isSameFile(place.file, fileOf(*document_));
  if (place && !isHere && hasMoved && showPlace(place))
    return;
  edit_->markSelectedLines({isHere ? place.position.line : 0});
  // An op takes several rows here, so its first one at the bottom edge is not in view.
  if (isHere && hasMoved && !edit_->hasFocus())
    edit_->scrollTo(place.position.line, 4);
}

void ScriptView::stepInto() {
  const Result<StepIndex> first = findStep(timeline().plan(), "transform-interpreter");
  if (!first || !document_)
    return;
  const bool isAtOne = timeline().plan().value(timeline().current().value).name ==
                       timeline().plan()[first->value].name;
  const StepIndex pass = isAtOne ? timeline().current() : *first;
  if (!timelines_.canEnter(pass))
    return;
  timelines_.enter(
      pass, [file = fileOf(*document_), line = edit_->cursorLine()](const RewriteList& list) {
        for (const Rewrite& rewrite : list.rewrites)
          if (rewrite.script.position.line == line && isSameFile(rewrite.script.file, file))
            return StepIndex{rewrite.index};
        return StepIndex{list.rewrites.isEmpty() ? 0 : 1};
      });
}

void ScriptView::selectAtCursor() {
  if (!document_ || hasOtherFile_)
    return;
  Timeline& rewrites = timelines_.rewrites();
  static const RewriteList none;
  const RewriteList& list = timelines_.isInsidePass() ? rewrites.session()->rewrites() : none;
  const auto held =
      handleAt(edit_->bytes(), edit_->cursorOffset(), fileOf(*document_), list, rewrites.current());
  if (!held)
    return say({});
  if (!held->handle)
    return say(timelines_.isInsidePass()
                   ? "No op that was applied has given " + held->name + " a value."
                   : "Step into the script to see what " + held->name + " holds.");
  // A block argument is seen as an op uses it, before that op changes anything.
  const StepIndex step{held->rewrite->index - (held->handle->result < 0 ? 1 : 0)};
  if (step > rewrites.current())
    rewrites.goTo(step);
  if (!held->handle->ops.isEmpty())
    rewrites.selection().pick({step, held->handle->ops});
  say(held->name + " holds " +
      (held->handle->text.isEmpty() ? counted(held->handle->ops.size(), "op")
                                    : held->handle->text) +
      QString(" at rewrite %1.").arg(held->rewrite->index));
}

void ScriptView::say(const QString& text) {
  remark_->setText(text);
  remark_->setHidden(text.isEmpty());
}

} // namespace passlens
