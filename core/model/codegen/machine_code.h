#pragma once

#include "core/model/common/result.h"
#include "core/model/ir/listing.h"

#include <QStringList>

#include <array>
#include <optional>

namespace passlens {

/// How LLVM builds a step, for its times and its assembly.
struct CodegenOptions {
  int optLevel = 3;
  /// An empty name stands for this machine's processor.
  QString cpu;

  /// Returns a text such as "-O3 for znver3".
  QString description() const;
  PASSLENS_FIELDS(CodegenOptions, optLevel, cpu)
};

/// What follows the last pass.
enum class BackendStage { LlvmIr, Optimized, Assembly };
inline constexpr std::array backendStages{BackendStage::LlvmIr, BackendStage::Optimized,
                                          BackendStage::Assembly};
QString titleOf(BackendStage stage);

/// An op that cannot be translated to LLVM IR.
struct UnloweredOp {
  QString name;
  Subject subject;
  QStringList passes;
  /// Whether each of `passes` was seen to remove the op. If not, they are those for its dialect.
  bool wasTried = false;

  /// Returns a text such as "expand-strided-metadata lowers it".
  QString remedy() const;
  PASSLENS_FIELDS(UnloweredOp, name, subject, passes, wasTried)
};

/// Names the first few ops with their places and remedies, in one clause.
QString descriptionOf(const QList<UnloweredOp>& ops, const QString& fileName);

/// What LLVM made of a step.
struct MachineCode {
  /// Holds a listing for each stage. Each instruction is listed under the id of its op in the step.
  QList<Listing> listings;
  /// LLVM's optimization remarks.
  QList<Diagnostic> remarks;
  /// The options have the processor's name filled in.
  CodegenOptions options;
  /// Whether the step was not in the LLVM dialect, so that Passlens's own passes lowered the rest.
  bool finishedLowering = false;
  int instructions = 0;

  const Listing& listingOf(BackendStage stage) const {
    return listings[static_cast<qsizetype>(stage)];
  }
  PASSLENS_FIELDS(MachineCode, listings, remarks, options, finishedLowering, instructions)
};

} // namespace passlens
