#include "core/engine/print/stencils.h"

#include "core/engine/qt_strings.h"
#include "core/model/text/page.h"

namespace passlens {

namespace {

/// What a stretch of the skeleton's text stands for.
struct Gap {
  enum Kind { Value, ResultGroup, Successor, Label, Predecessors, Elements };
  Kind kind;
  mlir::Value value;
  mlir::Block* block = nullptr;
};

/// The text of a form, with holes.
struct Stencil {
  struct Hole {
    std::string_view before;
    Gap::Kind kind;
    /// Among the part's values or successors.
    size_t index = 0;
  };

  llvm::SmallVector<Hole, 4> holes;
  std::string_view rest;
};

class Weaver {
public:
  Weaver(const Repeats& repeats, const Skeleton& skeleton, mlir::AsmState& names,
         ConstantTexts& constants)
      : repeats_(repeats), skeleton_(skeleton), lines_(splitLines(viewOf(skeleton.text))),
        names_(names), constants_(constants) {}

  std::optional<Printout> weave() {
    text_.reserveExtraSpace(likelySize());
    auto run = skeleton_.runs.begin();
    auto otherLine = skeleton_.otherLines.begin();
    const auto placeOther = [&](mlir::Operation* /*op*/) {
      const int line = *otherLine++;
      opLines_.push_back(line == 0 ? 0 : line - nextSkeletonLine_ + nextLine_);
    };
    for (const Repeats::Part& part : repeats_.parts) {
      if (part.role == Repeats::Role::Opened) {
        placeOther(part.op);
      } else if (part.role == Repeats::Role::Single) {
        part.op->walk(placeOther);
      } else {
        if (part.startsRun) {
          copyUpTo(run->first);
          nextSkeletonLine_ = run++->end;
        }
        if (part.isFirstOfForm && !cutStencil(part))
          return std::nullopt;
        fillStencil(part);
      }
    }
    copyUpTo(static_cast<int>(lines_.size()) + 1);
    return Printout{text_.take(), std::move(opLines_)};
  }

private:
  size_t likelySize() const {
    size_t size = skeleton_.text.size();
    for (const Repeats::Part& part : repeats_.parts)
      size +=
          part.role >= Repeats::Role::Formed ? textOf(skeleton_.forms[part.form].span).size() : 0;
    // Real names are longer.
    return size + (size / 4);
  }

  std::string_view textOf(Skeleton::Span span) const {
    const auto startOf = [&](int line) {
      return line > std::ssize(lines_) ? skeleton_.text.cend() : lines_[line - 1].data();
    };
    return {startOf(span.first), startOf(span.end)};
  }

  /// The gap that starts at a token of the line in hand, and its text.
  std::optional<std::pair<Gap, std::string_view>> gapAt(size_t index) const {
    const auto [kind, text] = tokens_[index];
    // The first block of a region keeps its name.
    const bool hasLabel = tokens_[0].kind == TokenKind::Block && tokens_[0].text != "^bb0";
    if (hasLabel && (index == 0 || kind == TokenKind::Comment))
      return {{{index == 0 ? Gap::Label : Gap::Predecessors}, text}};
    if (mlir::Block* block = kind == TokenKind::Block ? skeleton_.successors.lookup(text) : nullptr)
      return {{{Gap::Successor, {}, block}, text}};
    if (kind != TokenKind::Value)
      return std::nullopt;
    const std::string_view next = index + 1 < tokens_.size() ? tokens_[index + 1].text : "";
    const bool picksResult = next.starts_with('#') && next.begin() == text.end();
    const std::string_view name(text.begin(), picksResult ? next.end() : text.end());
    if (const mlir::Value value = skeleton_.values.lookup(name))
      return {{{Gap::Value, value}, name}};
    // `%x:2 = ` defines `%x#0` and `%x#1`.
    if (const mlir::Value first = skeleton_.values.lookup(std::string(name) + "#0"))
      return {{{Gap::ResultGroup, first}, name}};
    return std::nullopt;
  }

  /// Calls `visit` with each gap and the text before it. Returns the text after the last.
  std::string_view forEachGap(Skeleton::Span span, const auto& visit) {
    std::string_view rest = textOf(span);
    for (int line = span.first; line < span.end; ++line) {
      tokenizeInto(tokens_, lines_[line - 1]);
      for (size_t index = 0; index < tokens_.size(); ++index) {
        if (const auto found = gapAt(index)) {
          const auto& [gap, text] = *found;
          visit(std::string_view(rest.begin(), text.begin()), gap);
          rest = {text.end(), rest.end()};
        }
      }
    }
    return rest;
  }

  void copyUpTo(int end) {
    const std::string_view rest =
        forEachGap({nextSkeletonLine_, end}, [&](std::string_view before, const Gap& gap) {
          text_ << before;
          write(gap);
        });
    text_ << rest;
    nextLine_ += end - nextSkeletonLine_;
  }

  bool cutStencil(const Repeats::Part& part) {
    Stencil& stencil = stencils_.emplace_back();
    const auto indexIn = [](auto all, auto one) -> size_t {
      return llvm::find(all, one) - all.begin();
    };
    stencil.rest =
        forEachGap(skeleton_.forms[part.form].span, [&](std::string_view before, const Gap& gap) {
          stencil.holes.push_back({before, gap.kind,
                                   gap.block ? indexIn(part.op->getSuccessors(), gap.block)
                                             : indexIn(repeats_.valuesOf(part), gap.value)});
        });
    if (!part.elements)
      return true;
    const QByteArray elements = constants_.shown(part.elements);
    const size_t start = stencil.rest.find(viewOf(elements));
    if (start == std::string_view::npos)
      return false;
    stencil.holes.push_back({stencil.rest.substr(0, start), Gap::Elements});
    stencil.rest.remove_prefix(start + elements.size());
    return true;
  }

  void fillStencil(const Repeats::Part& part) {
    const Stencil& stencil = stencils_[part.form];
    for (const auto& [before, kind, index] : stencil.holes) {
      text_ << before;
      if (kind == Gap::Value || kind == Gap::ResultGroup)
        write({kind, repeats_.valuesOf(part)[index]});
      else if (kind == Gap::Elements)
        text_ << viewOf(constants_.shown(part.elements));
      else
        write({kind, {}, kind == Gap::Successor ? part.op->getSuccessor(index) : part.block});
    }
    text_ << stencil.rest;
    const auto& [span, lines] = skeleton_.forms[part.form];
    for (const int line : lines)
      opLines_.push_back(line == 0 ? 0 : line - span.first + nextLine_);
    nextLine_ += span.end - span.first;
  }

  void write(const Gap& gap) {
    if (gap.kind == Gap::Value)
      gap.value.printAsOperand(text_, names_);
    else if (gap.kind == Gap::ResultGroup)
      text_ << nameOf(gap.value, names_).section('#', 0, 0).toStdString();
    else if (gap.kind == Gap::Predecessors)
      writePredecessorsOf(*gap.block);
    else
      gap.block->printAsOperand(text_, names_);
  }

  /// The one piece of text that MLIR is not asked for, since it differs in length from label to
  /// label.
  void writePredecessorsOf(mlir::Block& block) {
    llvm::SmallVector<llvm::SmallString<12>> names;
    for (mlir::Block* predecessor : block.getPredecessors()) {
      llvm::raw_svector_ostream name(names.emplace_back());
      predecessor->printAsOperand(name, names_);
    }
    llvm::sort(names, [](llvm::StringRef left, llvm::StringRef right) {
      return left.compare_numeric(right) < 0;
    });
    if (names.size() < 2)
      text_ << (names.empty() ? "// no predecessors" : "// pred: ");
    else
      text_ << "// " << names.size() << " preds: ";
    llvm::interleaveComma(names, text_);
  }

  const Repeats& repeats_;
  const Skeleton& skeleton_;
  const std::vector<std::string_view> lines_;
  mlir::AsmState& names_;
  ConstantTexts& constants_;
  std::vector<Stencil> stencils_;

  std::vector<Token> tokens_;

  ByteStream text_;
  std::vector<int> opLines_;
  int nextLine_ = 1;
  int nextSkeletonLine_ = 1;
};

} // namespace

std::optional<Printout> stencilled(const Repeats& repeats, const Skeleton& skeleton, Naming& naming,
                                   ConstantTexts& constants) {
  return Weaver(repeats, skeleton, naming.state, constants).weave();
}

} // namespace passlens
