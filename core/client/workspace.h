#pragma once

#include "core/client/executor.h"
#include "core/model/breakpoint.h"

#include <QJsonObject>

namespace passlens {

/// What the user named along with a file.
struct GivenOptions {
  LoadOptions loading;
  TargetChoice target;
  std::optional<Pipeline> pipeline;
};

/// What somebody was looking at, with all that another machine needs to show it.
struct Workspace {
  /// The selected op.
  struct Choice {
    /// In the input.
    Position source;
    /// If it was picked in a step: that, and its line in the step's text.
    StepIndex step;
    int line = 0;

    bool operator==(const Choice&) const = default;
  };

  /// Without its folder.
  QString fileName;
  QByteArray input;
  LoadOptions loading;
  Pipeline pipeline{.preset = "default"};
  /// What the pipeline is compared with.
  Pipeline baseline{.preset = "default"};
  QList<Omission> omissions;
  TargetChoice target;
  RunSetup setup;
  StepIndex step;
  /// The place inside the step's pass, if that has been entered.
  std::optional<StepIndex> rewrite;
  Choice selection;
  Breakpoint breakpoint;

  /// What it would start, load or run that needs the user's consent: "load the plugin x.so".
  QStringList risks() const;
  /// A pipeline with such a pass becomes an empty one, since a part of it would mislead.
  Workspace withoutRisks() const;
  /// Each option that is given replaces its stored one.
  Workspace with(const GivenOptions& given) const;

  bool operator==(const Workspace&) const = default;
};

/// By its extension.
bool isWorkspace(const QString& path);
/// docs/sharing.md has the format.
Result<Workspace> readWorkspace(const QString& path);
Result<> writeWorkspace(const QString& path, const Workspace& workspace);

/// As in a workspace.
QJsonObject storedFormOf(const Pipeline& pipeline);
Result<Pipeline> pipelineStoredAs(const QJsonObject& object);

} // namespace passlens
