#include "core/render/report/report_style.h"

namespace passlens {
namespace {

Markup variablesOf(const Theme& colours) {
  std::map<QString, QColor> named{
      {"window", colours.window},       {"base", colours.base},       {"border", colours.border},
      {"text", colours.text},           {"faint", colours.faint},     {"accent", colours.accent},
      {"selection", colours.selection}, {"error", colours.error},     {"warning", colours.warning},
      {"good", colours.good},           {"comment", colours.comment}, {"string", colours.string},
      {"number", colours.number},       {"value", colours.value},     {"type", colours.type},
      {"symbol", colours.symbol}};
  for (int index = 0; const QColor& colour : colours.dialects)
    named[QString("dialect%1").arg(index++)] = colour;
  Markup variables;
  for (const auto& [name, colour] : named)
    variables += part("colour-variable", {{"name", name}, {"colour", colour.name()}});
  return variables;
}

} // namespace

QString styleSheetOf(const ReportContent& content) {
  Markup rules;
  for (int index = 0; index < std::ssize(lightTheme.dialects); ++index)
    rules += part("dialect-rule", {{"index", index}});
  for (const Step& step : content.steps)
    rules += part("step-rule", {{"step", step.index.value}});
  Markup darkRules;
  for (const auto& [light, dark] : content.darkColours)
    darkRules += part("dark-rule", {{"light", light}, {"dark", dark}});
  return part("style", {{"sheet", Markup::trusted(resourceAt(":/report/page.css"))},
                        {"light", variablesOf(lightTheme)},
                        {"dark", variablesOf(darkTheme)},
                        {"rules", rules},
                        {"darkRules", darkRules}})
      .html();
}

} // namespace passlens
