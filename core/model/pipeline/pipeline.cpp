#include "core/model/pipeline/pipeline.h"

#include "core/model/pipeline/opt_spelling.h"

#include <QRegularExpression>

#include <algorithm>

namespace passlens {
namespace {

constexpr int deepestNesting = 64;

/// Splits options at the spaces that are outside braces and quotes.
QStringList splitOptions(const QString& options) {
  static const QRegularExpression setting(R"((?:[^\s{"']|"[^"]*"|'[^']*'|(\{(?:[^{}]|(?1))*\}))+)");
  QStringList settings;
  for (const QRegularExpressionMatch& match : setting.globalMatch(options))
    settings += match.captured();
  return settings;
}

/// list := (name ['(' list ')' | '{' options '}']) separated by commas
class PipelineReader {
public:
  explicit PipelineReader(QString text) : text_(std::move(text)) {}

  Result<QList<PassSpec>> readAll() {
    if (auto list = readList(); !list)
      return list.error();
    if (!atEnd())
      return errorHere("expected ','");
    return passes_;
  }

  /// Whether the whole text was one `builtin.module(...)` or `any(...)`.
  bool isAnchored() const {
    return outermost_ == QStringList{"builtin.module"} || outermost_ == QStringList{"any"};
  }

private:
  bool atEnd() {
    while (at_ < text_.size() && text_[at_].isSpace())
      ++at_;
    return at_ == text_.size();
  }

  bool take(QChar wanted) {
    const bool found = !atEnd() && text_[at_] == wanted;
    at_ += found ? 1 : 0;
    return found;
  }

  Error errorHere(const QString& cause) const {
    return {QString("%1 at character %2 of the pipeline").arg(cause).arg(at_ + 1)};
  }

  Result<> readList() {
    if (atEnd() || text_[at_] == ')')
      return {};
    do {
      if (auto element = readElement(); !element)
        return element;
    } while (take(','));
    return {};
  }

  Result<> readElement() {
    const QString name = atEnd() ? QString() : readName();
    if (name.isEmpty())
      return errorHere("expected the name of a pass");
    const bool nests = take('(');
    if (nesting_.isEmpty())
      outermost_ += nests ? name : QString();
    if (nests)
      return readNested(name);
    Result<QString> options = take('{') ? readOptions() : QString();
    if (!options)
      return options.error();
    passes_ += inOwnSpelling({name, *options, nesting_});
    return {};
  }

  QString readName() {
    const qsizetype start = at_;
    while (at_ < text_.size() && !text_[at_].isSpace() &&
           !QStringView(u",(){}").contains(text_[at_]))
      ++at_;
    return text_.mid(start, at_ - start);
  }

  Result<> readNested(const QString& anchor) {
    if (nesting_.size() == deepestNesting)
      return errorHere(QString("nested more than %1 deep").arg(deepestNesting));
    nesting_ += anchor;
    if (auto list = readList(); !list)
      return list;
    nesting_.removeLast();
    return take(')') ? Result<>() : errorHere("expected ',' or ')'");
  }

  // As in MLIR, only braces count here, quoted or not.
  Result<QString> readOptions() {
    const qsizetype start = at_;
    for (int depth = 1; at_ < text_.size(); ++at_) {
      depth += text_[at_] == '{' ? 1 : text_[at_] == '}' ? -1 : 0;
      if (depth == 0)
        return text_.mid(start, at_++ - start).trimmed();
    }
    return errorHere("expected '}'");
  }

  QString text_;
  qsizetype at_ = 0;
  QStringList nesting_;
  QStringList outermost_;
  QList<PassSpec> passes_;
};

} // namespace

QStringList presetNames() {
  return {"default", "to-llvm"};
}

Result<Pipeline> parsePipeline(const QString& text) {
  if (presetNames().contains(text.trimmed()))
    return Pipeline{.preset = text.trimmed()};
  PipelineReader reader(text);
  auto passes = reader.readAll();
  if (!passes)
    return passes.error();
  if (reader.isAnchored())
    for (PassSpec& pass : *passes)
      pass.nesting.removeFirst();
  return Pipeline{.passes = *passes, .nestAsNeeded = !reader.isAnchored()};
}

QString textOf(const PassSpec& pass) {
  const QString text = pass.options.isEmpty() ? pass.name : pass.name + '{' + pass.options + '}';
  return pass.nesting.isEmpty()
             ? text
             : pass.nesting.join('(') + '(' + text + QString(pass.nesting.size(), ')');
}

QString optionValue(const QString& options, const QString& name) {
  for (const QString& setting : splitOptions(options))
    if (setting.section('=', 0, 0) == name)
      return setting == name ? "true" : setting.section('=', 1);
  return {};
}

QString withOption(const QString& options, const QString& name, const QString& value) {
  QStringList settings = splitOptions(options);
  settings.removeIf([&](const QString& setting) { return setting.section('=', 0, 0) == name; });
  if (!value.isEmpty())
    settings += name + '=' + (splitOptions(value).size() > 1 ? '{' + value + '}' : value);
  return settings.join(' ');
}

QStringList Pipeline::exactFunctions() const {
  const auto pass = std::ranges::find(passes, QString(approximateName), &PassSpec::name);
  return pass == passes.end() ? exact
                              : optionValue(pass->options, "exact")
                                    .remove('{')
                                    .remove('}')
                                    .split(',', Qt::SkipEmptyParts);
}

void Pipeline::setExactFunctions(const QStringList& functions) {
  if (!preset.isEmpty())
    exact = functions;
  for (PassSpec& pass : passes)
    if (pass.name == approximateName)
      pass.options = withOption(pass.options, "exact", functions.join(','));
}

QString textOf(const Pipeline& pipeline) {
  QStringList texts;
  for (const PassSpec& pass : pipeline.passes)
    if (!pass.reportsFindings())
      texts += textOf(pass);
  return !pipeline.preset.isEmpty() ? pipeline.preset
         : pipeline.nestAsNeeded    ? texts.join(", ")
                                    : "builtin.module(" + texts.join(", ") + ')';
}

QStringList Pipeline::unsafePasses() const {
  // Options are searched too, since some are pipelines. A transform script can run any pass.
  static const QRegularExpression reaching(
      R"(gpu-module-to-binary|gpu-lower-to-[\w-]+|snapshot-op-locations|sparsifier|)"
      R"(transform-interpreter|transform-preload-library)");
  QStringList names;
  for (const PassSpec& pass : passes)
    for (const QRegularExpressionMatch& match : reaching.globalMatch(textOf(pass)))
      names += match.captured();
  names.removeDuplicates();
  return names;
}

} // namespace passlens
