#pragma once

#include "core/client/codegen/profiler.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>
#include <QTreeWidget>

namespace passlens {

/// Each allocation and copy after bufferization, and the peak of the heap in a call.
class MemoryView : public Pane {
  Q_OBJECT

public:
  MemoryView(Timeline& passes, Profiler& profiler);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  QString summary() const { return summary_->text(); }

private:
  Task<> refresh() override;
  void showBuffers();

  Profiler& profiler_;
  QHBoxLayout* tools_;
  QLabel* summary_;
  QTreeWidget* table_;
  BufferList buffers_;
};

} // namespace passlens
