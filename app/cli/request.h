#pragma once

#include "core/client/files.h"
#include "core/client/outputs.h"
#include "core/client/session.h"
#include "core/client/workspace.h"

#include <CLI/CLI.hpp>

namespace passlens::cli {

/// For an option whose value may be empty, which CLI11 would read as no value.
void declareText(CLI::App& command, const std::string& name, const std::string& form,
                 std::optional<std::string>& value, const std::string& description);

/// Reads the value of an option such as --pipeline, and says which flags it leaves out.
Result<Pipeline> pipelineGivenAs(const std::string& text);

/// The file, and the options that subcommands share.
struct Request {
  std::string file;
  std::optional<std::string> pipeline;
  std::string at = "last";
  std::optional<std::string> level;
  std::optional<std::string> profiles;
  std::optional<std::string> extensions;
  Limits limits;
  LoadOptions loading;
  /// Which of the file's RUN lines gives the pipeline, from 1; or 0.
  int runLine = 0;
  std::vector<std::string> skippedPatterns;
  /// "STEP:K".
  std::optional<std::string> skippedRewrite;
  /// If neither the user nor a reproducer names one.
  QString usualPipeline = "default";

  bool json = false;
  /// Whether the file may name programs, plugins and passes that reach outside, and run code
  /// outside the sandbox.
  bool isTrusted = false;
  /// If the file is one. The options that the user gave win over it.
  std::optional<Workspace> workspace;

  /// The files that options name. None may be in both.
  QStringList filesRead;
  QStringList filesWritten{"-"};

  /// Has the values of an option go into one of those lists.
  static CLI::Option* noteIn(QStringList& files, CLI::Option* option);
  /// The options that the window takes too.
  void declareRunOptions(CLI::App& command);
  void declareAll(CLI::App& command);

  Result<Pipeline> parsedPipeline() const;
  Result<TargetChoice> target() const;

private:
  Result<> takeWorkspace();
};

} // namespace passlens::cli
