#include "core/engine/print/stencils.h"

#include "core/engine/qt_strings.h"
#include "core/model/text/page.h"

namespace passlens {

namespace {

/// The text of a form, with holes.
struct Stencil {
  enum class Filling { Value, Definition, Elements };
  struct Hole {
    std::string_view before;
    Filling filling;
    /// In `Repeats::valuesOf`.
    int value = 0;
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
        if (part.form == std::ssize(stencils_) && !cutStencil(part))
          return std::nullopt;
        fillStencil(part);
      }
    }
    copyUpTo(static_cast<int>(lines_.size()) + 1);
    return Printout{text_.take(), std::move(opLines_)};
  }

private:
  using Filling = Stencil::Filling;

  size_t likelySize() const {
    size_t size = skeleton_.text.size();
    for (const Repeats::Part& part : repeats_.parts)
      size +=
          part.role == Repeats::Role::Formed ? textOf(skeleton_.forms[part.form].span).size() : 0;
    // Real names are longer.
    return size + (size / 4);
  }

  std::string_view textOf(Skeleton::Span span) const {
    const auto startOf = [&](int line) {
      return line > std::ssize(lines_) ? skeleton_.text.cend() : lines_[line - 1].data();
    };
    return {startOf(span.first), startOf(span.end)};
  }

  /// Calls `visit` with the text before each name, and its value. Returns the text after the last.
  std::string_view forEachName(Skeleton::Span span, const auto& visit) {
    std::string_view rest = textOf(span);
    for (int line = span.first; line < span.end; ++line) {
      tokenizeInto(tokens_, lines_[line - 1]);
      for (const auto [index, token] : llvm::enumerate(tokens_)) {
        if (token.kind != TokenKind::Value)
          continue;
        const std::string_view next = index + 1 < tokens_.size() ? tokens_[index + 1].text : "";
        const bool picksResult = next.starts_with('#') && next.data() == token.text.end();
        const std::string_view name(token.text.begin(),
                                    picksResult ? next.end() : token.text.end());
        // `%x:2 = ` defines `%x#0` and `%x#1`.
        const mlir::Value used = skeleton_.values.lookup(name);
        if (const mlir::Value value =
                used ? used : skeleton_.values.lookup(std::string(name) + "#0")) {
          visit(std::string_view(rest.begin(), name.begin()),
                used ? Filling::Value : Filling::Definition, value);
          rest = {name.end(), rest.end()};
        }
      }
    }
    return rest;
  }

  void copyUpTo(int end) {
    text_ << forEachName({nextSkeletonLine_, end},
                         [&](std::string_view before, Filling filling, mlir::Value value) {
                           text_ << before;
                           writeName(value, filling);
                         });
    nextLine_ += end - nextSkeletonLine_;
  }

  bool cutStencil(const Repeats::Part& part) {
    Stencil& stencil = stencils_.emplace_back();
    const std::span values = repeats_.valuesOf(part);
    stencil.rest =
        forEachName(skeleton_.forms[part.form].span, [&](std::string_view before, Filling filling,
                                                         mlir::Value value) {
          stencil.holes.push_back(
              {before, filling, static_cast<int>(llvm::find(values, value) - values.begin())});
        });
    if (!part.elements)
      return true;
    const QByteArray elements = constants_.shown(part.elements);
    const size_t start = stencil.rest.find(viewOf(elements));
    if (start == std::string_view::npos)
      return false;
    stencil.holes.push_back({stencil.rest.substr(0, start), Filling::Elements});
    stencil.rest.remove_prefix(start + elements.size());
    return true;
  }

  void fillStencil(const Repeats::Part& part) {
    const Stencil& stencil = stencils_[part.form];
    for (const Stencil::Hole& hole : stencil.holes) {
      text_ << hole.before;
      if (hole.filling == Filling::Elements)
        text_ << viewOf(constants_.shown(part.elements));
      else
        writeName(repeats_.valuesOf(part)[hole.value], hole.filling);
    }
    text_ << stencil.rest;
    const auto& [span, lines] = skeleton_.forms[part.form];
    for (const int line : lines)
      opLines_.push_back(line == 0 ? 0 : line - span.first + nextLine_);
    nextLine_ += span.end - span.first;
  }

  void writeName(mlir::Value value, Filling filling) {
    if (filling == Filling::Value)
      value.printAsOperand(text_, names_);
    else
      text_ << nameOf(value, names_).section('#', 0, 0).toStdString();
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
