#pragma once

#include "core/client/files/files.h"
#include "core/client/files/outputs.h"
#include "core/client/files/workspace.h"
#include "core/client/run/session.h"

#include <CLI/CLI.hpp>

namespace passlens::cli {

/// Declares an option whose value may be empty, which CLI11 would otherwise read as no value.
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
  /// Selects the RUN line, from 1, that gives the pipeline. 0 selects none.
  int runLine = 0;
  std::vector<std::string> skippedPatterns;
  /// The rewrite is named as "STEP:K".
  std::optional<std::string> skippedRewrite;
  /// This pipeline is used if neither the user nor the file names one.
  QString usualPipeline = "default";

  bool json = false;
  /// Whether the file may name programs, plugins and unsafe passes, and run code outside the
  /// sandbox.
  bool isTrusted = false;
  /// This is set if the file is a workspace. The user's options override it.
  std::optional<Workspace> workspace;

  /// These list the files that options name. No file may be in both lists.
  QStringList filesRead;
  QStringList filesWritten{"-"};

  /// Makes an option add its values to `files`, which is `filesRead` or `filesWritten`.
  static CLI::Option* noteIn(QStringList& files, CLI::Option* option);
  /// Declares the options that the window takes too.
  void declareRunOptions(CLI::App& command);
  void declareAll(CLI::App& command);

  /// Returns the run options that the user gave. They override a workspace's own.
  Result<GivenOptions> given() const;
  /// Reads the file into `workspace`, if it is one.
  Result<> takeWorkspace();
};

} // namespace passlens::cli
