#include "core/model/log/log_steps.h"

#include "core/model/formats/text_ir.h"
#include "core/model/log/pass_nesting.h"
#include "core/model/log/placement.h"
#include "core/model/text/page.h"

#include <map>
#include <ranges>

// A dump after a pass says what one op is from then on, so such a log is read forwards. A dump
// before a pass says what one op was until then, so a log of those is read backwards, from its last
// module. The start of a log with both kinds is read backwards too, to find the input.

namespace passlens {
namespace {

using DumpList = std::vector<const Dump*>;

void addOutput(Step& step, std::string_view output) {
  constexpr size_t mostBytes = 1 << 20;
  if (output.find_first_not_of("\r\n") == std::string_view::npos)
    return;
  static const QRegularExpression mark('^' + stringOf(compilationMark) + ".*$",
                                       QRegularExpression::MultilineOption);
  QString text = stringOf(output.substr(0, mostBytes)).remove(mark);
  step.diagnostics += takeDiagnostics(text, {});
  if (!text.isEmpty())
    step.printed += text + (output.size() > mostBytes ? "\n(cut off at 1 MiB)\n" : "\n");
}

void addWarningsOf(Step& step, const Dump& dump) {
  if (dump.ir.empty() || dump.openBraces > 0)
    step.diagnostics +=
        {Severity::Warning,
         {.source = {dump.line - 1, 1}},
         dump.ir.empty() ? "the log has no IR under this header" : "this dump was cut short"};
}

PassSpec placed(PassSpec pass, const PassSpec& anchor) {
  pass.scope = anchor.scope;
  pass.nesting = anchor.nesting;
  return pass;
}

constexpr const char* partialDoubt =
    "no dump shows the whole module here, so this step has only the ops that were dumped";
constexpr const char* staleDoubt =
    "the log does not show what the rest of the module is here, so this dump is shown alone";

class LogReader {
public:
  LogReader(const Compilation& compilation, const std::function<void(const Dump&)>& onRead)
      : compilation_(compilation), onRead_(onRead) {
    for (const Dump& dump : compilation.dumps)
      if (!dump.ir.empty())
        dumps_.push_back(&dump);
  }

  LogSteps read() {
    if (dumps_.empty())
      return {};
    const auto isResult = [](const Dump* dump) {
      return !dump->header.isBefore && !dump->header.hasFailed;
    };
    const bool hasBefores =
        std::ranges::any_of(dumps_, [](const Dump* dump) { return dump->header.isBefore; });
    const bool isBackwards = hasBefores && std::ranges::none_of(dumps_, isResult);
    isBackwards ? readBackwards() : readForwards();
    if (isBackwards || !hasBefores)
      explainOneSidedLog(isBackwards);
    if (QString& doubt = steps_[0].step.doubts.ir;
        doubt.isEmpty() && std::ranges::none_of(dumps_, &Dump::isTopLevel))
      doubt = "the log does not show whether its module is the top one, or is nested in another";
    addOutput(steps_.back().step, compilation_.lastOutput);
    findBases();
    return {std::move(tree_), std::move(steps_)};
  }

private:
  /// A pass whose dump after it is still to come.
  struct OpenPass {
    const Dump* end;
    PassSpec pass;
    int slot;
    std::vector<size_t> innerSteps;
  };

  PassSpec passOf(const Dump& dump, int slot) {
    onRead_(dump);
    if (dump.header.anchor.isEmpty() || slot != SlotTree::root)
      return placed(dump.header.pass, tree_.anchorAt(slot));
    // Passes on one function come in a row, and cannot move it.
    if (!lastAnchored_ || lastAnchored_->header.anchor != dump.header.anchor ||
        lastAnchored_->header.symbol != dump.header.symbol)
      lastAnchor_ = anchorOf(dump);
    lastAnchored_ = &dump;
    return placed(dump.header.pass, lastAnchor_);
  }

  /// Says what is known of the IR that the tree has now, for a step on `slot`.
  Doubts doubtsAt(int slot, const QString& ownDoubt = {}) const {
    const bool isAlone = slot != SlotTree::root && (placer_->isStale() || tree_.isLoose(slot));
    return {.ir =
                !ownDoubt.isEmpty() ? ownDoubt + ", so it is shown alone"
                : isAlone           ? staleDoubt
                : tree_.isPartial() ? partialDoubt
                : placer_->isStale()
                    ? "some dumps have no known place in this module, so it may lack their changes"
                    : "",
            .isAlone = isAlone,
            .isPartial = isAlone || tree_.isPartial()};
  }

  LogStep& addRepeat(const PassSpec& pass) {
    const LogStep& last = steps_.back();
    const Doubts& doubts = last.step.doubts;
    return steps_.emplace_back(LogStep{
        pass,
        {.doubts = {.ir = doubts.ir, .isAlone = doubts.isAlone, .isPartial = doubts.isPartial}},
        last.slot,
        last.time,
        last.time,
        true});
  }

  void readBackwards() {
    placer_.emplace(tree_, DumpList(dumps_.rbegin(), dumps_.rend()));
    placer_->startPartially();
    std::vector<LogStep> reversed;
    std::set<int> shown;
    std::string_view output;
    const Dump* result = nullptr;
    int time = 0;
    for (const Dump& dump : std::views::reverse(compilation_.dumps)) {
      if (dump.ir.empty()) {
        lacking_.push_back(&dump);
        continue;
      }
      const auto place = placer_->placeOf(time);
      const bool isFirstSight =
          !place.doubt.isEmpty() || time == 0 ||
          (tree_.isPartial() && place.slot != SlotTree::root && shown.insert(place.slot).second);
      shown.insert(place.slot);
      LogStep step{passOf(dump, place.slot),
                   {.doubts = doubtsAt(place.slot, place.doubt)},
                   place.slot,
                   time + 1,
                   time};
      if (!step.step.doubts.ir.isEmpty() && place.slot == SlotTree::root)
        step.step.doubts.isChangeUnknown = true;
      step.isRepeat = !placer_->put(time++, place.slot);
      if (isFirstSight) {
        step.time = step.timeBefore;
        step.isRepeat = true;
        step.step.doubts = doubtsAt(place.slot, place.doubt);
        step.step.doubts.isChangeUnknown = true;
        step.step.doubts.pass = "the log lacks this pass's result, so the step shows its input";
      }
      addOutput(step.step, std::exchange(output, dump.output));
      addWarningsOf(step.step, result ? *result : dump);
      if (result && result->header.hasFailed && result->header.pass == dump.header.pass)
        step.step.status = StepStatus::Failed;
      result = &dump;
      if (dump.header.isBefore)
        reversed.push_back(step);
    }
    steps_.push_back({inputPass(), {.doubts = doubtsAt(SlotTree::root)}, SlotTree::root, -1, time});
    addOutput(steps_[0].step, output);
    steps_.insert(steps_.end(), reversed.rbegin(), reversed.rend());
    for (const Dump* dump : lacking_)
      addWarningsOf(steps_.back().step, *dump);
  }

  /// Returns the dumps that lead back from the first module to the input.
  DumpList wayBackToInput() const {
    const size_t root = DumpPlacer::firstRootIn(dumps_);
    if (root == dumps_.size() || (root > 0 && !dumps_[root]->header.isBefore))
      return {};
    DumpList way{dumps_[root]};
    for (const Dump* dump : std::span(dumps_).first(root) | std::views::reverse)
      way.push_back(dump);
    return way;
  }

  /// Maps each dump before a pass to the dump after it.
  std::map<const Dump*, const Dump*> endsOfPasses() const {
    std::map<const Dump*, const Dump*> ends;
    std::map<std::pair<QString, std::string_view>, DumpList> open;
    for (const Dump* dump : dumps_) {
      DumpList& begun = open[{dump->header.pass.name, dump->isTopLevel() ? "" : dump->op.symbol}];
      if (dump->header.isBefore) {
        begun.push_back(dump);
      } else if (!begun.empty()) {
        ends[begun.back()] = dump;
        begun.pop_back();
      }
    }
    return ends;
  }

  void readForwards() {
    DumpList order = wayBackToInput();
    size_t index = order.size();
    order.insert(order.end(), dumps_.begin(), dumps_.end());
    placer_.emplace(tree_, order);
    placer_->startPartially();
    for (size_t back = 0; back < index; ++back)
      placer_->put(back, placer_->placeOf(back).slot);
    steps_.push_back({inputPass(),
                      {.doubts = doubtsAt(SlotTree::root)},
                      SlotTree::root,
                      -1,
                      static_cast<int>(index)});
    const DumpHeader& first = dumps_[0]->header;
    steps_[0].step.doubts.lacksInput = !first.isBefore && !first.isOfFile;
    ends_ = endsOfPasses();

    for (const Dump& dump : compilation_.dumps) {
      if (dump.header.isBefore)
        addOutput(steps_.back().step, dump.output);
      if (dump.ir.empty() && !dump.header.isBefore)
        addRepeat(dump.header.pass).step.doubts.isChangeUnknown = true;
      else if (dump.header.isOfFile && &dump == dumps_[0])
        ++index;
      else if (!dump.ir.empty())
        dump.header.isBefore ? readDumpBefore(dump, index++) : readDumpAfter(dump, index++);
      if (!dump.header.isBefore && !dump.header.isOfFile)
        addOutput(steps_.back().step, dump.output);
      if (dump.header.hasFailed)
        steps_.back().step.status = StepStatus::Failed;
      addWarningsOf(steps_.back().step, dump);
    }
  }

  OpenPass* passAround(int slot) {
    for (OpenPass& open : std::views::reverse(open_))
      if (tree_.covers(open.slot, slot))
        return &open;
    return nullptr;
  }

  LogStep& addStep(const PassSpec& pass, size_t index, const DumpPlacer::Place& place) {
    const int time = static_cast<int>(index) + 1;
    const bool wasPartial = tree_.isPartial();
    const bool hadLooseDumps =
        std::exchange(hasLooseDumps_, hasLooseDumps_ || !place.doubt.isEmpty());
    LogStep step{pass, {}, place.slot, time - 1, time};
    step.isRepeat = !placer_->put(index, place.slot) && place.doubt.isEmpty();
    Doubts& doubts = step.step.doubts = doubtsAt(place.slot, place.doubt);
    hasLooseDumps_ &= placer_->isStale();
    if (wasPartial && !tree_.isPartial())
      doubts.pass = "this is the first dump of the whole module, so it also shows what the earlier "
                    "dumps left out";
    else if (hadLooseDumps && !hasLooseDumps_)
      doubts.pass = "this step also has the changes of the dumps before it that were shown alone";
    doubts.isChangeUnknown = !place.doubt.isEmpty() || wasPartial != tree_.isPartial();
    if (OpenPass* outer = passAround(place.slot)) {
      outer->innerSteps.push_back(steps_.size());
      if (doubts.ir.isEmpty() && outer->slot != place.slot)
        doubts.ir = "the pass " + outer->pass.name +
                    " is under way, and may have changed more than this dump shows";
    }
    return steps_.emplace_back(step);
  }

  void readDumpBefore(const Dump& dump, size_t index) {
    const auto place = placer_->placeOf(index);
    const PassSpec pass = passOf(dump, place.slot);
    const bool settlesDoubt =
        place.slot == SlotTree::root && (tree_.isPartial() || placer_->isStale());
    if (!place.doubt.isEmpty() || settlesDoubt || !hasAlready(place.slot, dump)) {
      const OpenPass* outer = passAround(place.slot);
      if (const int changed = outer ? outer->slot : SlotTree::root; changed != place.slot)
        placer_->markStale(changed);
      LogStep& step =
          addStep(outer ? outer->pass : placed({"before " + pass.name}, pass), index, place);
      if (!outer && step.step.doubts.pass.isEmpty())
        step.step.doubts.pass = "the log has no dumps of the passes that made this change";
    }
    if (const auto end = ends_.find(&dump); end != ends_.end()) {
      open_.push_back({end->second, pass, place.slot});
    } else if (LogStep& step = addRepeat(pass); &dump == dumps_.back()) {
      step.step.doubts.isChangeUnknown = true;
      step.step.doubts.pass = "the log lacks this pass's result, so the step shows its input";
    }
  }

  bool hasAlready(int slot, const Dump& dump) const {
    const Excerpt known = tree_.textOf(slot);
    const QByteArray dumped = dump.text();
    return known.text == dumped || known.read().isSameAs(TextIr(dumped));
  }

  void readDumpAfter(const Dump& dump, size_t index) {
    const auto own = std::ranges::find(open_, &dump, &OpenPass::end);
    const bool hasInput = own != open_.end();
    if (hasInput) {
      for (const size_t inner : own->innerSteps)
        steps_[inner].pass.parent = static_cast<int>(steps_.size());
      open_.erase(own);
    }
    const auto place = placer_->placeOf(index);
    const bool isFirstSight =
        tree_.isPartial() ? seen_.insert(place.slot).second : &dump == dumps_[0];
    LogStep& step = addStep(passOf(dump, place.slot), index, place);
    step.step.doubts.hasBothSides = hasInput;
    if (isFirstSight && step.isRepeat && !hasInput) {
      step.step.doubts.isChangeUnknown = true;
      step.step.doubts.pass = "the log lacks this pass's input";
    }
  }

  /// With dumps on one side only, a step has the changes of all that ran since the last dump.
  void explainOneSidedLog(bool areDumpedBefore) {
    const auto passes = std::span(steps_).subspan(1);
    QList<PassSpec> dumped;
    for (const LogStep& step : passes)
      dumped += step.pass;
    if (dumped.isEmpty() || dumps_[0]->header.isOfFile)
      return;
    const PassNesting nesting = nestingBy(compilation_.pipeline, dumped, areDumpedBefore);
    const bool hasOnePass =
        compilation_.pipeline.isEmpty() &&
        std::ranges::count(dumped, dumped[0].name, &PassSpec::name) == dumped.size();
    for (size_t index = 0; index < passes.size(); ++index) {
      LogStep& step = passes[index];
      if (step.step.doubts.pass.isEmpty() && (hasOnePass || nesting.hasGaps))
        step.step.doubts.pass =
            hasOnePass ? "the log has dumps of only this pass, so others may have run between them"
                       : "the log lacks dumps of some passes of its pipeline";
      const int outer = nesting.parents[index];
      if (outer < 0)
        continue;
      if (!step.isRepeat && !tree_.textOf(step.slot, step.timeBefore)
                                 .read()
                                 .isSameAs(tree_.textOf(step.slot, step.time).read())) {
        step.step.printed +=
            QString("%1 ran %2 in this step. The log does not tell their changes apart.\n")
                .arg(dumped[outer].name, step.pass.name);
        step.pass =
            step.slot == passes[outer].slot ? dumped[outer] : placed(dumped[outer], step.pass);
      }
      step.pass.parent = outer + 1;
    }
  }

  /// A step is compared with the latest that shows the same ops.
  void findBases() {
    int lastWhole = 0;
    std::map<int, int> lastAlone;
    for (int index = 0; LogStep& step : steps_) {
      step.step.index = {index};
      if (!step.step.doubts.isAlone) {
        if (index > 0 && lastWhole != index - 1)
          step.step.base = {lastWhole};
        lastWhole = index;
        lastAlone.clear();
      } else {
        const auto [last, isNew] =
            lastAlone.try_emplace(step.slot, tree_.isLoose(step.slot) ? index : lastWhole);
        step.step.base = {std::exchange(last->second, index)};
      }
      ++index;
    }
  }

  const Compilation& compilation_;
  const std::function<void(const Dump&)>& onRead_;
  /// The dumps that have IR, and those that have none.
  DumpList dumps_;
  DumpList lacking_;
  SlotTree tree_;
  std::vector<LogStep> steps_;
  std::optional<DumpPlacer> placer_;
  std::map<const Dump*, const Dump*> ends_;
  std::vector<OpenPass> open_;
  /// The slots of a partial root that have had a dump.
  std::set<int> seen_;
  bool hasLooseDumps_ = false;
  const Dump* lastAnchored_ = nullptr;
  PassSpec lastAnchor_;
};

} // namespace

LogSteps stepsOf(const Compilation& compilation, const std::function<void(const Dump&)>& onRead) {
  return LogReader(compilation, onRead).read();
}

} // namespace passlens
