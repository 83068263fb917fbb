#include "core/model/log/compilations.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <QSet>

namespace passlens {
namespace {

using Names = QSet<QByteArrayView>;

/// Reads a pipeline as XLA and `--dump-pass-pipeline` print it.
QList<PassSpec> pipelineIn(std::string_view output) {
  static const QRegularExpression printed(R"(^(?:builtin\.module|any)(\((?:[^()]++|(?1))*\)))",
                                          QRegularExpression::MultilineOption);
  if (output.find('(') == std::string_view::npos)
    return {};
  const auto pipeline =
      parsePipeline(printed.match(stringOf(output.substr(0, 1 << 20))).captured());
  return pipeline ? pipeline->passes : QList<PassSpec>();
}

std::optional<QString> markedTitleIn(std::string_view output) {
  const size_t mark = output.find(compilationMark);
  if (mark == std::string_view::npos)
    return std::nullopt;
  return stringOf(lineOf(output.substr(mark + compilationMark.size()), 1));
}

Names symbolsOf(const Dump& dump) {
  Names symbols;
  for (const OutlinedOp& op : symbolOutlineOf(dump.ir))
    if (!op.symbol.empty())
      symbols += QByteArrayView(op.symbol);
  return symbols;
}

Names dialectsOf(const Dump& dump) {
  Names dialects;
  std::vector<Token> tokens;
  for (const std::string_view line : splitLines(dump.ir)) {
    tokenizeInto(tokens, line.substr(0, 200));
    if (const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
        op != tokens.end() && !dialectOf(op->text).empty())
      dialects += QByteArrayView(dialectOf(op->text));
  }
  return dialects;
}

/// Returns the first few passes, each once, since threads mix the order of their later uses.
QStringList openingOf(std::span<const Dump> dumps, qsizetype most) {
  QStringList names;
  for (auto dump = dumps.begin(); dump != dumps.end() && names.size() < most; ++dump)
    if (!names.contains(dump->header.pass.name))
      names += dump->header.pass.name;
  return names;
}

/// Tells where the passes start over: the first passes come again, on IR that has none of the last
/// module's symbols, or that has a dialect again which had been lowered.
class RestartFinder {
public:
  void startAt(const Dump& first) {
    first_ = &first;
    module_ = nullptr;
    hadPassOnModule_ = false;
    firstDialects_.reset();
  }
  void pass(const Dump& dump) {
    if (dump.isTopLevel() && !dump.header.isOfFile) {
      module_ = &dump;
      moduleNames_.reset();
      hadPassOnModule_ |=
          dump.header.anchor.isEmpty() || (dump.header.anchor == "builtin.module" &&
                                           dump.header.symbol == stringOf(dump.op.symbol));
    }
  }

  /// `rest` starts with the dump in question.
  bool startsOver(std::span<const Dump> rest) {
    const Dump& dump = rest.front();
    if (!module_ || dump.ir.empty() || dump.header.pass != first_->header.pass ||
        dump.header.isBefore != first_->header.isBefore ||
        dump.header.anchor != first_->header.anchor)
      return false;
    if (!moduleNames_)
      moduleNames_ = {symbolsOf(*module_), dialectsOf(*module_)};
    if (!firstDialects_)
      firstDialects_ = dialectsOf(*first_);
    const Names symbols = symbolsOf(dump);
    const bool isUnrelated = !symbols.isEmpty() && !symbols.intersects(moduleNames_->first);
    if (!isUnrelated && (!hadPassOnModule_ ||
                         ((dialectsOf(dump) & *firstDialects_) - moduleNames_->second).isEmpty()))
      return false;
    const QStringList opening = openingOf({first_, &dump}, 8);
    const QStringList again = openingOf(rest, opening.size());
    return isUnrelated ? opening.first(again.size()) == again
                       : opening.size() > 1 && opening == again;
  }

private:
  const Dump* first_ = nullptr;
  const Dump* module_ = nullptr;
  /// Until then, the first passes come again for each function.
  bool hadPassOnModule_ = false;
  std::optional<Names> firstDialects_;
  /// The symbols and the dialects of `module_`.
  std::optional<std::pair<Names, Names>> moduleNames_;
};

QString titleAt(const Dump& dump) {
  const std::vector<OutlinedOp> outline = symbolOutlineOf(dump.ir.substr(0, 1 << 20));
  const auto named =
      std::ranges::find_if(outline, [](const OutlinedOp& op) { return !op.symbol.empty(); });
  return QString("line %1").arg(dump.line - 1) +
         (named == outline.end() ? "" : ", @" + stringOf(named->symbol));
}

} // namespace

std::vector<Compilation> compilationsOf(const Log& log) {
  std::vector<Compilation> all;
  RestartFinder restarts;
  QList<PassSpec> firstPipeline;
  for (size_t index = 0; index < log.dumps.size(); ++index) {
    const Dump& dump = log.dumps[index];
    const std::optional<QString> title = markedTitleIn(dump.output);
    const QList<PassSpec> pipeline = pipelineIn(dump.output);
    if (all.empty() || title || (!pipeline.isEmpty() && pipeline == firstPipeline) ||
        restarts.startsOver(std::span(log.dumps).subspan(index))) {
      all.push_back({title.value_or(titleAt(dump)), {&dump, &dump}});
      firstPipeline = pipeline;
      restarts.startAt(dump);
    }
    restarts.pass(dump);
    all.back().dumps = {all.back().dumps.data(), &dump + 1};
    all.back().pipeline += pipeline;
  }
  if (!all.empty())
    all.back().lastOutput = log.lastOutput;
  return all;
}

} // namespace passlens
