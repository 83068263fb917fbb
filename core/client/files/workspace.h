#pragma once

#include "core/client/run/executor.h"
#include "core/model/codegen/machine_code.h"
#include "core/model/run/breakpoint.h"

#include <QJsonObject>

namespace passlens {

/// Holds the options that the user gave along with a file.
struct GivenOptions {
  LoadOptions loading;
  TargetChoice target;
  std::optional<Pipeline> pipeline;

  /// Each option that is given replaces the config's own.
  RunConfig appliedTo(RunConfig config) const;
};

/// The IR of a step as the user has changed it, with the passes that follow the step.
struct Branch {
  /// It has the name, the text and the pipeline.
  RunConfig config;
  /// The step's text before the change.
  QByteArray original;

  bool operator==(const Branch&) const = default;
};

/// What somebody was looking at, with all that another machine needs to show it.
struct Workspace {
  /// The selected op.
  struct Choice {
    /// This is the op's position in the input.
    Position source;
    /// An op that was picked in a step also has that step, and its line in the step's text.
    StepIndex step;
    int line = 0;

    bool operator==(const Choice&) const = default;
  };

  /// A stored workspace has the file's name without its folder.
  RunConfig config;
  /// The config's pipeline is compared with this one.
  Pipeline baseline{.preset = "default"};
  RunSetup setup;
  StepIndex step;
  /// This is the current rewrite, if the step's pass has been entered.
  std::optional<StepIndex> rewrite;
  Choice selection;
  Breakpoint breakpoint;
  /// Names the main view that is in front, such as "diff". It may be empty.
  QString view;
  QList<Branch> branches;
  CodegenOptions codegen;

  /// Lists the actions that need the user's consent, such as "load the plugin x.so".
  QStringList risks() const;
  /// Drops tools and plugins, and empties a pipeline with an unsafe pass: a part would mislead.
  Workspace withoutRisks() const;
  /// Each option that is given replaces its stored one.
  Workspace with(const GivenOptions& given) const;

  bool operator==(const Workspace&) const = default;
};

/// Decides by the file's extension.
bool isWorkspace(const QString& path);
/// docs/sharing.md has the format.
Result<Workspace> readWorkspace(const QString& path);
/// Returns the paths of the scripts that went into the workspace.
Result<QStringList> writeWorkspace(const QString& path, const Workspace& workspace);

/// These convert a pipeline to and from the JSON that a workspace uses.
QJsonObject storedFormOf(const Pipeline& pipeline);
Result<Pipeline> pipelineStoredAs(const QJsonObject& object);

} // namespace passlens
