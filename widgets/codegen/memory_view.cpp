#include "widgets/codegen/memory_view.h"

#include "core/client/codegen/backend_jobs.h"
#include "widgets/frame/controls.h"

#include <QHeaderView>

namespace passlens {

MemoryView::MemoryView(Timeline& passes, Profiler& profiler)
    : Pane(passes), profiler_(profiler), summary_(elidedLabel("faint")), table_(new QTreeWidget) {
  styleAsList(table_, "Allocations and copies");
  table_->setHeaderLabels({"Size", "Kind", "Line", "Op", "Type"});
  table_->header()->setStretchLastSection(true);
  alignRight(table_->headerItem(), {0, 2});
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  tools_->addWidget(summary_, 1);
  column->addWidget(table_);
  setFocusProxy(table_);

  connect(&profiler, &Profiler::changed, this, &MemoryView::invalidate);
  connect(table_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
    if (const int index = table_->indexOfTopLevelItem(row); index >= 0 && buffers_.step)
      timeline().selection().pick(
          {*buffers_.step, {buffers_.ops[index].op}, buffers_.ops[index].origin.subject.source});
  });
}

void MemoryView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextOnly);
}

Task<> MemoryView::refresh() {
  const std::shared_ptr<Session> session = timeline().session();
  if (session->isRunning())
    showMessage("Waiting for the passes…");
  co_await session->untilEnded();
  Result<BufferList> buffers =
      co_await listBuffers(session, profiler_.step().value_or(timeline().lastReachable()));
  if (!buffers)
    co_return showMessage("The buffers cannot be listed: " + buffers.error().message + '.');
  if (!buffers->step)
    co_return showMessage(buffers->description() + " The pipeline to-llvm bufferizes tensors.");
  std::ranges::stable_sort(buffers->ops, std::greater(), &BufferOp::bytes);
  if (std::exchange(buffers_, *buffers).ops != buffers->ops)
    showBuffers();
  profiler_.request();
  const std::optional<Profile>& profile = profiler_.profile();
  summary_->setText(
      buffers_.description() + ' ' +
      (!profile ? "Measuring the peak…"
       : profile->timing.failure
           ? "The peak is unknown: " + profile->timing.failure->message + '.'
           : profile->memoryText() +
                 (profile->timing.finishedLowering ? " Passlens finished the lowering." : "")));
  showContent();
}

void MemoryView::showBuffers() {
  const QSignalBlocker quiet(table_);
  table_->clear();
  for (const BufferOp& buffer : buffers_.ops) {
    const Position place = buffer.origin.subject.source;
    alignRight(
        new QTreeWidgetItem(
            table_, {buffer.sizeText(), buffer.kindName() + (buffer.isInLoop ? ", in a loop" : ""),
                     place ? QString::number(place.line) : "", buffer.origin.name, buffer.type}),
        {0, 2});
  }
  table_->header()->resizeSections(QHeaderView::ResizeToContents);
}

} // namespace passlens
