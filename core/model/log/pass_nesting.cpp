#include "core/model/log/pass_nesting.h"

#include "core/model/formats/symbol_outline.h"

#include <QHash>

namespace passlens {
namespace {

/// Follows a pipeline. A stretch of nested passes is gone through by each op on its own.
class PipelineWalk {
public:
  explicit PipelineWalk(const QList<PassSpec>& pipeline) : pipeline_(pipeline) {}

  bool takeIfDue(const PassSpec& pass) {
    const auto stretchEnd = std::find_if(pipeline_.begin() + start_, pipeline_.end(),
                                         [](const PassSpec& one) { return one.nesting.isEmpty(); });
    const qsizetype end = stretchEnd - pipeline_.begin();
    if (pass.nesting.isEmpty()) {
      if (end == pipeline_.size() || stretchEnd->name != pass.name)
        return false;
      hasSkipped |= progress_.isEmpty() && end > start_ &&
                    isFunctionName(pipeline_[start_].nesting.last().toStdString());
      start_ = end + 1;
      progress_.clear();
      return true;
    }
    for (qsizetype next = progress_.value(pass.scope, start_); next < end; ++next) {
      if (const QString anchor = pipeline_[next].nesting.last();
          anchor != "any" && anchor != pass.nesting.last())
        continue;
      if (pipeline_[next].name == pass.name)
        progress_[pass.scope] = next + 1;
      return pipeline_[next].name == pass.name;
    }
    return false;
  }

  /// Whether the passes on functions between two others had no dump.
  bool hasSkipped = false;

private:
  const QList<PassSpec>& pipeline_;
  qsizetype start_ = 0;
  QHash<QString, qsizetype> progress_;
};

bool canRun(const PassSpec& outer, const PassSpec& inner) {
  return outer.nesting.isEmpty() || outer.scope == inner.scope ||
         inner.scope.startsWith(outer.scope + "::");
}

} // namespace

PassNesting nestingBy(const QList<PassSpec>& pipeline, const QList<PassSpec>& dumped,
                      bool areDumpedBefore) {
  PassNesting nesting{std::vector(dumped.size(), -1)};
  if (pipeline.isEmpty())
    return nesting;
  PipelineWalk walk(pipeline);
  int lastDue = -1;
  for (int index = 0; index < dumped.size(); ++index) {
    if (!walk.takeIfDue(dumped[index]))
      continue;
    const int outer = areDumpedBefore ? lastDue : index;
    for (int inner = lastDue + 1; inner < index; ++inner)
      if (outer >= 0 && canRun(dumped[outer], dumped[inner]))
        nesting.parents[inner] = outer;
    lastDue = index;
  }
  // Passes that follow the last due one may be the pipeline's own, after one that was not dumped.
  nesting.hasGaps = walk.hasSkipped || lastDue + 1 < dumped.size();
  return nesting;
}

} // namespace passlens
