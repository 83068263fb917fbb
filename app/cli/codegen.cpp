#include "app/cli/codegen.h"

namespace passlens::cli {

void declareCodegen(CLI::App& command, CodegenOptions& options) {
  command.add_option("--opt-level", options.optLevel, "LLVM's optimization level (default: 3)")
      ->type_name("0..3")
      ->check(CLI::Range(0, 3).description(""));
  command
      .add_option_function<std::string>(
          "--cpu",
          [&options](const std::string& name) { options.cpu = QString::fromStdString(name); },
          "The processor that LLVM builds for (default: this machine's)")
      ->type_name("NAME");
}

void describe(QJsonObject& object, const Timing& timing, const QString& prefix) {
  const bool hasTimes = !timing.milliseconds.isEmpty();
  object[prefix + "ms"] = hasTimes ? timing.median() : QJsonValue();
  object[prefix + "runs"] = hasTimes ? timing.milliseconds.size() : QJsonValue();
  object[prefix + "spread"] = timing.spread() ? *timing.spread() : QJsonValue();
  object[prefix + "finished_lowering"] = hasTimes ? timing.finishedLowering : QJsonValue();
}

} // namespace passlens::cli
