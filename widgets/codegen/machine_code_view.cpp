#include "widgets/codegen/machine_code_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QFileInfo>

#include <unordered_set>

namespace passlens {
namespace {

/// Returns the start of the longest run of lines, with short gaps, or of an inner loop in it.
int startOfLongestRun(const std::vector<int>& lines, const CodeEdit& edit) {
  constexpr int widestGap = 4;
  size_t best = 0;
  size_t longest = 0;
  for (size_t start = 0, index = 0; index < lines.size(); ++index) {
    if (index > 0 && lines[index] - lines[index - 1] > widestGap)
      start = index;
    if (index - start > longest)
      std::tie(best, longest) = std::pair(start, index - start);
  }
  for (int line = lines[best]; line < lines[best + longest]; ++line)
    if (edit.lineText(line).find("Inner Loop Header") != std::string_view::npos)
      return line;
  return lines[best];
}

} // namespace

MachineCodeView::MachineCodeView(Timeline& passes, MachineCodeStore& store, Form form)
    : CodePane(passes), store_(store), form_(form), title_(elidedLabel("title")),
      caveat_(wrappedLabel({}, "remark")), lack_(messageLabel()), pages_(new QStackedWidget),
      edit_(new CodeEdit(form == Form::Full ? "Machine code" : "Assembly")),
      names_(new NameNavigator(edit_)) {
  edit_->setReadOnly(true);
  edit_->setSyntax(CodeEdit::Syntax::MachineCode);
  edit_->setMarginWidth(CodeEdit::FoldMargin, 0);
  if (form == Form::Brief)
    edit_->setMarginWidth(CodeEdit::SignMargin, 1);
  // The strip stays when there is no code, since a choice in it may be why.
  pages_->addWidget(lack_);
  pages_->addWidget(edit_);
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  tools_->addWidget(title_, 1);
  column->addWidget(pages_, 1);
  column->addWidget(caveat_);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);

  const auto renew = [this] {
    instructions_.clear();
    invalidate();
  };
  connect(&store, &MachineCodeStore::changed, this, renew);
  if (form == Form::Full)
    connect(&passes, &Timeline::backendStageChanged, this, renew);
  connect(this, &Pane::selectionChanged, this, &MachineCodeView::showSelection);
  connect(this, &Pane::problemShown, this, &MachineCodeView::showSelection);
  connect(edit_, &CodeEdit::userMoved, this, &MachineCodeView::selectAtCursor);
}

BackendStage MachineCodeView::stage() const {
  return form_ == Form::Brief ? BackendStage::Assembly
                              : timeline().backendStage().value_or(BackendStage::Assembly);
}

void MachineCodeView::favour(Position source) {
  favoured_ = source;
  showSelection();
}

Task<> MachineCodeView::refresh() {
  store_.request();
  showContent();
  const std::optional<Result<MachineCode>> code = store_.code();
  if (!code || !*code) {
    title_->setText(titleOf(stage()));
    caveat_->clear();
    caveat_->hide();
    lack_->setText(code ? "There is no machine code: " + code->error().message + '.'
                        : "Compiling…");
    co_return pages_->setCurrentWidget(lack_);
  }
  const Listing listing = (*code)->listingOf(stage());
  const int top = edit_->firstVisibleLine();
  edit_->showText(co_await inBackground([bytes = listing.text, text = LoadedText::make()] {
    text->fill(bytes);
    return text;
  }));
  instructions_ = listing.ops;
  pages_->setCurrentWidget(edit_);
  showHeading(**code);
  showLabelsAndRemarks(**code);
  edit_->setFirstVisibleLine(form_ == Form::Brief ? top : 0);
  showSelection();
}

void MachineCodeView::showHeading(const MachineCode& code) {
  QStringList parts{titleOf(stage()), counted(instructions_.size(), "instruction")};
  if (const auto earlier = store_.earlierInstructions();
      earlier && stage() == BackendStage::Assembly)
    parts.last() += " (" + grouped(*earlier) + " before)";
  if (stage() != BackendStage::LlvmIr && form_ == Form::Full)
    parts += code.options.description();
  title_->setText(parts.join(" · "));
  caveat_->setText(
      code.finishedLowering && form_ == Form::Full
          ? "Passlens's own passes finished the lowering. The pipeline leaves " +
                descriptionOf(store_.unlowered(),
                              QFileInfo(timeline().session()->config().fileName).fileName()) +
                '.'
          : "");
  caveat_->setHidden(caveat_->text().isEmpty());
}

void MachineCodeView::showLabelsAndRemarks(const MachineCode& code) {
  constexpr size_t mostLabels = 50'000;
  std::map<int, CodeEdit::Label> labels;
  std::map<OpId, int> firstOfOp;
  std::map<Position, int> firstOfSource;
  for (Position last; const ListedOp& instruction : instructions_) {
    if (!instruction.source)
      continue;
    firstOfOp.try_emplace(instruction.id, instruction.line);
    firstOfSource.try_emplace(instruction.source, instruction.line);
    if (std::exchange(last, instruction.source).line != instruction.source.line &&
        labels.size() < mostLabels)
      labels[instruction.line] = {QString("line %1").arg(instruction.source.line)};
  }
  edit_->showLabels(labels);
  if (form_ == Form::Brief || stage() == BackendStage::LlvmIr)
    return;
  firstOfOp.erase(OpId::None);
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& remark : problemsOf(code.remarks, {})) {
    const auto [op, source] = remark.subject;
    if (const int line = firstOfOp.contains(op) ? firstOfOp[op] : firstOfSource[source]; line > 0)
      placed.emplaceBack(Position{line, 1}, remark);
  }
  edit_->showProblems(placed);
}

void MachineCodeView::showSelection() {
  if (instructions_.isEmpty())
    return;
  const Selection& selection = timeline().selection();
  const StepIndex last = timeline().lastReachable();
  const QList<OpId> selected = selection.opsAt(last);
  const std::unordered_set ops(selected.begin(), selected.end());
  // An instruction that LLVM has merged from several ops is known only by the user's op.
  const bool isWholeOp = selection.lastPick().ops.isEmpty() || selection.lastPick().step < last;
  std::vector<int> lines;
  std::vector<int> favoured;
  for (const ListedOp& instruction : instructions_) {
    if (instruction.id == OpId::None
            ? isWholeOp && instruction.source && instruction.source == selection.source()
            : ops.contains(instruction.id))
      lines.push_back(instruction.line);
    if (favoured_ && instruction.source == favoured_)
      favoured.push_back(instruction.line);
  }
  edit_->markSelectedLines(lines);
  if (edit_->hasFocus() && std::ranges::binary_search(lines, edit_->cursorLine()))
    return;
  if (!lines.empty() || (!favoured.empty() && !selection.source()))
    edit_->scrollTo(startOfLongestRun(lines.empty() ? favoured : lines, *edit_), 1);
}

void MachineCodeView::selectAtCursor() {
  const auto found =
      std::ranges::lower_bound(instructions_, edit_->cursorLine(), {}, &ListedOp::line);
  if (found == instructions_.end() || found->line != edit_->cursorLine())
    return;
  if (found->id != OpId::None)
    timeline().selection().pick({timeline().lastReachable(), {found->id}, found->source});
  else if (found->source)
    timeline().selection().pick({.source = found->source});
}

} // namespace passlens
