#pragma once

#include "core/client/analysis/execution_results.h"
#include "core/client/analysis/target_check.h"
#include "core/client/codegen/machine_code_store.h"
#include "core/client/codegen/profiler.h"
#include "core/client/files/document.h"
#include "core/client/files/scripts.h"
#include "core/client/files/workspace.h"
#include "core/client/run/run_files.h"
#include "core/client/run/timeline_stack.h"
#include "core/model/common/side.h"

namespace passlens {

/// Holds the parts of one window, and starts a run whenever the document, the settings or a file
/// that the passes read has changed. A view is given the parts that it needs, never this.
class Workbench : public QObject {
  Q_OBJECT

public:
  Workbench();

  Document& document() { return document_; }
  RunSettings& settings() { return settings_; }
  TimelineStack& timelines() { return timelines_; }
  Timeline& passes() { return timelines_.passes(); }
  /// Returns the timeline of the passes, or that of the rewrites if a pass has been entered.
  Timeline& timeline() { return timelines_.top(); }
  TargetCheck& targetCheck() { return targetCheck_; }
  ExecutionResults& results() { return results_; }
  Scripts& scripts() { return scripts_; }
  MachineCodeStore& machineCode() { return machineCode_; }
  Profiler& profiler() { return profiler_; }
  /// Whether the document or a script has edits that are not saved.
  bool isModified() const { return document_.isModified() || scripts_.isModified(); }
  const RunFileWatcher& runFiles() const { return runFiles_; }

  /// Returns the settings' config, with the document's name and text.
  RunConfig config() const;
  void rerun();
  /// Lets the command of the open recording run again, and returns to the current rewrite.
  void allowCommand();
  /// Lists every file that the run or its executions have read. No output may replace one.
  QStringList inputFiles() const;

  /// Captures the window's state. It may have to wait for the text of the selection's step.
  Task<Workspace> workspace();
  /// Opens a workspace unchecked, so its risks must have the user's consent. `folder` is where the
  /// input's own file may be.
  void openWorkspace(const Workspace& workspace, const QString& folder);

  /// Returns whether the pipeline is the one that a crash reproducer brought with it.
  bool hasReproducersPipeline() const;
  bool hasWorkspacesPipelines() const { return beforeWorkspace_.has_value(); }

signals:
  /// The tool or a plugin has changed on disk, and a new run has taken the place of `before`.
  void rebuilt(std::shared_ptr<passlens::Session> before, const QString& path);
  /// A transform script has changed, and a new run has taken the place of a whole one, `before`.
  void scriptChanged(std::shared_ptr<passlens::Session> before);

private:
  /// Runs again after a change that may give the ops other ids.
  void rerunWithNewIds();
  /// Runs again, and returns to the transform op that the user was at.
  void rerunAfterEdit(bool isOfScript);
  void returnIntoScript();
  /// Returns the settings' config without what the last file or workspace brought with it.
  RunConfig usersOwnConfig() const;
  void takeDocument();
  void takeWorkspace(const Workspace& workspace);
  Task<> returnTo(Workspace workspace);

  Document document_;
  RunSettings settings_;
  TimelineStack timelines_;
  TargetCheck targetCheck_{settings_, timelines_.passes()};
  ExecutionResults results_{timelines_.passes()};
  Scripts scripts_{document_};
  MachineCodeStore machineCode_{timelines_.passes(), settings_};
  Profiler profiler_{timelines_.passes(), settings_, results_};
  RunFileWatcher runFiles_;
  QTimer typingDebounce_;

  /// Points to a workspace while its input is being opened.
  const Workspace* opening_ = nullptr;
  /// Keeps the user's config and baseline, so that consent to a workspace ends with that workspace.
  std::optional<Workspace> beforeWorkspace_;
  /// Holds the user's pipeline, and the crash reproducer's pipeline that replaced it.
  std::optional<Both<Pipeline>> reproducer_;
  std::optional<StepIndex> placeInScript_;
  Job returning_;
};

} // namespace passlens
