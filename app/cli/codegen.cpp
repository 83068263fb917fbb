#include "app/cli/codegen.h"

namespace passlens::cli {

void CodegenRequest::declare(CLI::App& command) {
  command.add_option("--opt-level", optLevel, "LLVM's optimization level (default: 3)")
      ->type_name("0..3")
      ->check(CLI::Range(0, 3).description(""));
  command.add_option("--cpu", cpu, "The processor that LLVM builds for (default: this machine's)")
      ->type_name("NAME");
}

CodegenOptions CodegenRequest::over(const std::optional<Workspace>& workspace) const {
  const CodegenOptions stored = workspace ? workspace->codegen : CodegenOptions();
  return {optLevel.value_or(stored.optLevel), cpu ? QString::fromStdString(*cpu) : stored.cpu};
}

void describe(QJsonObject& object, const Timing& timing, const QString& prefix) {
  const bool hasTimes = !timing.milliseconds.isEmpty();
  object[prefix + "ms"] = hasTimes ? timing.median() : QJsonValue();
  object[prefix + "runs"] = hasTimes ? timing.milliseconds.size() : QJsonValue();
  object[prefix + "spread"] = timing.spread() ? *timing.spread() : QJsonValue();
  object[prefix + "finished_lowering"] = hasTimes ? timing.finishedLowering : QJsonValue();
}

} // namespace passlens::cli
