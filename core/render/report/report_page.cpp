#include "core/render/report/report_page.h"

#include "core/model/common/words.h"
#include "core/render/report/message_markup.h"
#include "core/render/report/report_limits.h"
#include "core/render/report/report_style.h"

#include <QCryptographicHash>

namespace passlens {
namespace {

QString iconNameOf(const Step& step) {
  if (step.status == StepStatus::Ok && step.index.value > 0 && !step.changed && !step.report)
    return "same";
  return std::array{
      "check", "warning", "error", "crash", "clock", "crash"}[static_cast<size_t>(step.status)];
}

QString classesOf(StepIndex first, StepIndex last) {
  QStringList classes;
  for (StepIndex step = first; step <= last; step = step.next())
    classes += QString("of-%1").arg(step.value);
  return classes.join(' ');
}

class PageWriter {
public:
  explicit PageWriter(const ReportContent& content)
      : content_(content), last_(content.steps.last()), wrong_(content.wrongStep()),
        opening_(wrong_ ? wrong_->index : last_.index) {}

  QByteArray page() const {
    const QString style = styleSheetOf(content_);
    const QByteArray hash = QCryptographicHash::hash(style.toUtf8(), QCryptographicHash::Sha256);
    return part("page", {{"styleHash", QString(hash.toBase64())},
                         {"style", Markup::trusted(style)},
                         {"logo", iconMarkup("passlens")},
                         {"file", content_.fileName},
                         {"status", tone()},
                         {"outcome", outcome()},
                         {"findings", findings()},
                         {"facts", facts()},
                         {"about", about()},
                         {"timeline", timeline()},
                         {"steps", steps()},
                         {"panes", panes()}})
        .html()
        .toUtf8();
  }

private:
  const PassSpec& passOf(const Step& step) const { return content_.plan[step.index.value]; }

  QList<Problem> problemsIn(const Step& step) const {
    const auto found = content_.problems.find(step.index);
    return found == content_.problems.end() ? QList<Problem>() : found->second;
  }

  const Panes& panesOf(const Step& step) const {
    return *std::ranges::lower_bound(content_.panes, step.index, {}, &Panes::last);
  }

  /// Only a run whose result has been judged to be right is green.
  QString tone() const {
    if (!content_.verdict ||
        (last_.stopsRun() && content_.verdict->agreement != Agreement::Differs))
      return last_.stopsRun() ? nameOf(last_.status) : "idle";
    return std::array{"ok", "error", "warning"}[static_cast<size_t>(content_.verdict->agreement)];
  }

  QString outcome() const {
    if (content_.verdict && content_.verdict->agreement == Agreement::Differs)
      return QString("Step %1: wrong result").arg(content_.verdict->step.value);
    if (!last_.stopsRun())
      return last_.index.value == 0 ? "Input only" : counted(last_.index.value, "step") + " done";
    return QString("Step %1: %2").arg(last_.index.value).arg(nameOf(last_.status));
  }

  Markup findings() const {
    for (const auto& [step, problems] : content_.problems)
      if (const qsizetype count = std::ranges::count_if(
              problems, [](const Problem& problem) { return problem.kind.has_value(); }))
        return part("findings", {{"step", step.value}, {"text", counted(count, "finding")}});
    return {};
  }

  static Markup fact(const char* name, const QString& value) {
    return value.isEmpty() ? Markup() : part("fact", {{"name", name}, {"value", value}});
  }

  Markup facts() const {
    const SourceTraits& source = content_.inputInfo.source;
    Markup markup = fact("Pipeline", source.bringsPasses         ? "from the " + source.kind
                                     : source.isForReadingOnly() ? "none"
                                     : content_.preset.isEmpty() ? "custom"
                                                                 : content_.preset);
    markup += fact("Result",
                   content_.verdict ? content_.verdict->description(content_.plan) : "not judged");
    markup += fact("Target", content_.target ? descriptionOf(*content_.target) : "");
    markup += fact("MLIR", content_.mlirVersion);
    return markup += fact("Passlens", PASSLENS_VERSION);
  }

  Markup about() const {
    QStringList passes;
    for (const Step& step : content_.steps.sliced(1))
      passes += textOf(passOf(step)).left(reportLimit::oneLine);
    Markup markup = fact("Passes", passes.join(", "));
    markup += fact("Extensions", content_.target.value_or(Target()).extensions.join(", "));
    for (const QString& note : content_.notes)
      markup += fact("Note", note);
    return markup;
  }

  Markup row(const Step& step, const Step* before) const {
    const bool isOpening = step.index == opening_;
    const Panes& own = panesOf(step);
    const QString change = &step == wrong_                 ? "wrong"
                           : step.status != StepStatus::Ok ? statusTextOf(step)
                           : before && before->ops > 0     ? changeTextOf(*before, step)
                                                           : "";
    return part("row",
                {{"step", step.index.value},
                 {"status", &step == wrong_              ? "error"
                            : iconNameOf(step) == "same" ? "idle"
                                                         : nameOf(step.status)},
                 {"diff", own.first == step.index && own.diff.size() > 0 ? " has-diff" : ""},
                 {"opening", isOpening ? " opening" : ""},
                 {"focus", isOpening ? " autofocus" : ""},
                 {"icon", iconMarkup(&step == wrong_ ? "error" : iconNameOf(step))},
                 {"pass", passOf(step).name.left(reportLimit::oneLine)},
                 {"messages", step.status == StepStatus::Ok && hasMessages(step, problemsIn(step))
                                  ? part("has-messages", {{"icon", iconMarkup("info")}})
                                  : Markup()},
                 {"ops", step.ops > 0 ? grouped(step.ops) : ""},
                 {"change", change},
                 {"time", timeTextOf(step)}});
  }

  Markup timeline() const {
    Markup markup;
    const Step* before = nullptr;
    for (const Step& step : content_.steps) {
      if (before && before->index.next() != step.index) {
        markup += gap(counted(step.index.value - before->index.value - 1, "step") + " left out");
        before = nullptr;
      }
      if (QString stage = passOf(step).stage;
          !stage.isEmpty() && (!before || stage != passOf(*before).stage))
        markup += part("stage", {{"name", stage.replace('-', ' ')}});
      markup += row(step, before);
      before = &step;
    }
    return markup;
  }

  QString summaryOf(const Step& step) const {
    const StepIndex shown = panesOf(step).first;
    QStringList parts{step.ops > 0 ? counted(step.ops, "op") : "", timeTextOf(step)};
    if (shown != step.index)
      parts += QString(step.hasIr ? "changed nothing, so this is the IR of step %1"
                                  : "left no IR, so this is what it was given, from step %1")
                   .arg(shown.value);
    parts.removeAll("");
    return parts.join(" · ");
  }

  Markup neighbour(const char* form, qsizetype place) const {
    return place < 0 || place >= content_.steps.size()
               ? Markup()
               : part(form, {{"step", content_.steps[place].index.value}});
  }

  Markup steps() const {
    // The step that stopped a run gets as much room as the others together.
    const qsizetype speakers = std::ranges::count_if(
        content_.steps, [this](const Step& step) { return hasMessages(step, problemsIn(step)); });
    Budget allowance{reportLimit::allMessages, last_.stopsRun() ? (2 * speakers) - 1 : speakers};
    Markup markup;
    for (qsizetype place = 0; const Step& step : content_.steps) {
      Markup messages;
      if (const QList<Problem> problems = problemsIn(step); hasMessages(step, problems)) {
        const qsizetype share = step.stopsRun() ? speakers : 1;
        messages =
            part("messages", {{"content", messagesMarkup(step, problems, allowance.offer(share))}});
        allowance.spend(share, messages.size());
      }
      markup += part("step", {{"step", step.index.value},
                              {"opening", step.index == opening_ ? " opening" : ""},
                              {"pass", textOf(passOf(step)).left(reportLimit::oneLine)},
                              {"status", &step == wrong_ ? "error" : nameOf(step.status)},
                              {"statusText", &step == wrong_ ? "wrong result" : statusTextOf(step)},
                              {"summary", summaryOf(step)},
                              {"previous", neighbour("previous", place - 1)},
                              {"next", neighbour("next", place + 1)},
                              {"messages", messages}});
      ++place;
    }
    return markup;
  }

  Markup panes() const {
    Markup markup;
    const auto add = [&](const char* form, StepIndex first, StepIndex last, const Markup& content) {
      markup += part(form, {{"steps", classesOf(first, last)},
                            {"opening", first <= opening_ && opening_ <= last ? " opening" : ""},
                            {"content", content}});
    };
    for (const Panes& shown : content_.panes) {
      if (shown.diff.size() > 0)
        add("diff-pane", shown.first, shown.first, shown.diff);
      add("ir-pane", shown.first, shown.last, shown.ir);
      add("graph-pane", shown.first, shown.last, shown.graph);
    }
    return markup;
  }

  const ReportContent& content_;
  const Step& last_;
  const Step* wrong_;
  StepIndex opening_;
};

} // namespace

const Step* ReportContent::wrongStep() const {
  const auto found = verdict && verdict->agreement == Agreement::Differs
                         ? std::ranges::find(steps, verdict->step, &Step::index)
                         : steps.end();
  return found == steps.end() ? nullptr : &*found;
}

QByteArray pageOf(const ReportContent& content) {
  return PageWriter(content).page();
}

} // namespace passlens
