#include "widgets/code/highlighter.h"

#include "core/model/text/tokens.h"
#include "widgets/code/code_edit.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <span>

namespace passlens {
namespace {

// Styles below 32 are token kinds, plus one. Scintilla keeps 32 to 39 for itself.
constexpr int firstDialectStyle = 40;
constexpr int firstMessageStyle = 60;
// Each part of a line has its own copy of the tokens' styles, so that it can be hidden.
constexpr int firstPartStyle = 64;
constexpr int stylesOfPart = 16;

int firstStyleOf(LinePart part) {
  return firstPartStyle + (static_cast<int>(part) * stylesOfPart);
}

int styleOf(TokenKind kind) {
  return static_cast<int>(kind) + 1;
}

int styleOf(const Token& token) {
  return token.kind == TokenKind::Op ? firstDialectStyle + dialectColourIndex(dialectOf(token.text))
                                     : styleOf(token.kind);
}

/// `styles` has a place for each byte from `origin` on.
void putStyles(const std::vector<Token>& tokens, const char* origin, std::string& styles) {
  for (const Token& token : tokens)
    std::fill_n(styles.begin() + (token.text.data() - origin), token.text.size(), styleOf(token));
  for (const auto& [part, text] : partsIn(tokens))
    for (char& style : std::span(styles).subspan(text.data() - origin, text.size()))
      style = static_cast<char>(firstStyleOf(part) + (style < stylesOfPart ? style : 0));
}

void applyStyles(CodeEdit& edit, long start, const std::string& styles) {
  edit.SendScintilla(CodeEdit::SCI_STARTSTYLING, start);
  edit.SendScintilla(CodeEdit::SCI_SETSTYLINGEX, styles.size(), styles.data());
}

} // namespace

void defineStyles(CodeEdit& edit) {
  const Theme& colours = theme();
  const QFont font = codeFont();
  edit.SendScintilla(CodeEdit::SCI_STYLESETFONT, CodeEdit::STYLE_DEFAULT,
                     qUtf8Printable(font.family()));
  edit.SendScintilla(CodeEdit::SCI_STYLESETSIZEFRACTIONAL, CodeEdit::STYLE_DEFAULT,
                     std::lround(font.pointSizeF() * 100));
  edit.SendScintilla(CodeEdit::SCI_STYLESETFORE, CodeEdit::STYLE_DEFAULT, colours.text);
  edit.SendScintilla(CodeEdit::SCI_STYLESETBACK, CodeEdit::STYLE_DEFAULT, colours.base);
  edit.SendScintilla(CodeEdit::SCI_STYLECLEARALL);
  for (const auto& [kind, colour] : {std::pair(TokenKind::Comment, colours.comment),
                                     {TokenKind::String, colours.string},
                                     {TokenKind::Number, colours.number},
                                     {TokenKind::Value, colours.value},
                                     {TokenKind::Block, colours.symbol},
                                     {TokenKind::Symbol, colours.symbol},
                                     {TokenKind::Alias, colours.string},
                                     {TokenKind::Type, colours.type},
                                     {TokenKind::Word, colours.faint},
                                     {TokenKind::Mark, colours.faint}})
    for (const int first : {0, firstStyleOf(LinePart::Types), firstStyleOf(LinePart::Attributes),
                            firstStyleOf(LinePart::Locations)})
      edit.SendScintilla(CodeEdit::SCI_STYLESETFORE, first + styleOf(kind), colour);
  for (int style = firstDialectStyle; const QColor& colour : colours.dialects) {
    edit.SendScintilla(CodeEdit::SCI_STYLESETFORE, style, colour);
    edit.SendScintilla(CodeEdit::SCI_STYLESETBOLD, style++, 1L);
  }
  edit.SendScintilla(CodeEdit::SCI_STYLESETBACK, paddingStyle, colours.tint(colours.faint, 0.07F));
  for (const Severity severity :
       {Severity::Error, Severity::Warning, Severity::Remark, Severity::Note}) {
    const QColor colour = colours.*colourOf(severity);
    edit.SendScintilla(CodeEdit::SCI_STYLESETFORE, messageStyleOf(severity), colour);
    edit.SendScintilla(CodeEdit::SCI_STYLESETBACK, messageStyleOf(severity),
                       colours.tint(colour, 0.1F));
  }
}

void highlightUpTo(CodeEdit& edit, int end) {
  const long first = edit.SendScintilla(CodeEdit::SCI_LINEFROMPOSITION,
                                        edit.SendScintilla(CodeEdit::SCI_GETENDSTYLED));
  const long last = edit.SendScintilla(CodeEdit::SCI_LINEFROMPOSITION, end);
  const long start = edit.SendScintilla(CodeEdit::SCI_POSITIONFROMLINE, first);
  const char* origin = edit.bytes().data() + start;
  std::string styles(edit.SendScintilla(CodeEdit::SCI_POSITIONFROMLINE, last) +
                         edit.SendScintilla(CodeEdit::SCI_LINELENGTH, last) - start,
                     0);
  // A line's state is the depth of braces at its end.
  long depth = first == 0 ? 0 : edit.SendScintilla(CodeEdit::SCI_GETLINESTATE, first - 1);
  std::vector<Token> tokens;
  for (long line = first; line <= last; ++line) {
    tokenizeInto(tokens, edit.lineText(static_cast<int>(line) + 1));
    putStyles(tokens, origin, styles);
    const int opened = braceBalance(tokens);
    edit.SendScintilla(CodeEdit::SCI_SETFOLDLEVEL, line,
                       (CodeEdit::SC_FOLDLEVELBASE + depth) |
                           (opened > 0 ? CodeEdit::SC_FOLDLEVELHEADERFLAG : 0));
    depth = std::clamp(depth + opened, 0L, 1000L);
    edit.SendScintilla(CodeEdit::SCI_SETLINESTATE, line, depth);
  }
  applyStyles(edit, start, styles);
}

void highlightMachineCodeUpTo(CodeEdit& edit, int end) {
  const long last = edit.SendScintilla(CodeEdit::SCI_LINEFROMPOSITION, end);
  for (long line = edit.SendScintilla(CodeEdit::SCI_LINEFROMPOSITION,
                                      edit.SendScintilla(CodeEdit::SCI_GETENDSTYLED));
       line <= last; ++line) {
    const std::string_view text = edit.lineText(static_cast<int>(line) + 1);
    const std::string_view code =
        text.substr(0, std::min({text.find("; "), text.find("# "), text.find("// ")}));
    std::string styles(edit.SendScintilla(CodeEdit::SCI_LINELENGTH, line),
                       static_cast<char>(styleOf(TokenKind::Comment)));
    std::fill_n(styles.begin(), code.size(), 0);
    const std::vector<Token> tokens = tokenize(code);
    putStyles(tokens, text.begin(), styles);
    // An instruction is indented, and its name comes first or after its result.
    const size_t name = tokens.size() > 2 && tokens[1].text == "=" ? 2 : 0;
    if (!tokens.empty())
      std::fill_n(styles.begin() + (tokens[name].text.data() - text.data()),
                  tokens[name].text.size(),
                  code.starts_with(' ') ? firstDialectStyle : styleOf(TokenKind::Symbol));
    applyStyles(edit, text.data() - edit.bytes().data(), styles);
  }
}

void highlightLine(CodeEdit& edit, int line) {
  const std::string_view text = edit.lineText(line);
  std::string styles(text.size(), 0);
  putStyles(tokenize(text), text.begin(), styles);
  applyStyles(edit, text.data() - edit.bytes().data(), styles);
}

void setPartVisible(CodeEdit& edit, LinePart part, bool isVisible) {
  for (int style = 0; style < stylesOfPart; ++style)
    edit.SendScintilla(CodeEdit::SCI_STYLESETVISIBLE, firstStyleOf(part) + style, isVisible);
}

int messageStyleOf(Severity severity) {
  return firstMessageStyle + static_cast<int>(severity);
}

} // namespace passlens
