#include "widgets/code/hover.h"

#include "core/model/ir/op_docs.h"
#include "core/model/text/page.h"

#include <QHelpEvent>
#include <QToolTip>

namespace passlens {
namespace {

QString escaped(std::string_view text) {
  return stringOf(text).toHtmlEscaped();
}

QString paragraph(const QString& html) {
  return html.isEmpty() ? html : "<p>" + html + "</p>";
}

QString documentationOf(const Token& op) {
  QString name = stringOf(op.text).remove('"');
  // These are printed without their dialects.
  if (!name.contains('.'))
    name.prepend(name == "module" ? "builtin." : "func.");
  const OpDoc* doc = docOf(name.toStdString());
  if (!doc)
    return {};
  return paragraph("<b>" + escaped(doc->name) + "</b>(" +
                   escaped(doc->operands).replace(' ', ", ") + ")<br>" + escaped(doc->summary)) +
         paragraph(escaped(doc->description).replace('\n', "</p><p>"));
}

} // namespace

Hover::Hover(CodeEdit* edit) : QObject(edit), edit_(edit) {
  edit->viewport()->installEventFilter(this);
}

bool Hover::eventFilter(QObject* /*viewport*/, QEvent* event) {
  if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave)
    describing_.cancel();
  if (event->type() != QEvent::ToolTip)
    return false;
  const auto* help = static_cast<QHelpEvent*>(event);
  const long offset =
      edit_->SendScintilla(CodeEdit::SCI_CHARPOSITIONFROMPOINTCLOSE, help->x(), help->y());
  describing_.start(
      textAt(static_cast<int>(offset)), [this, place = help->globalPos()](const QString& text) {
        // Qt would make a tooltip of long lines as narrow as its longest word.
        QToolTip::showText(
            place, text.isEmpty() ? text : "<table width=520><tr><td>" + text + "</table>", edit_);
      });
  return true;
}

Task<QString> Hover::textAt(int offset) {
  constexpr size_t mostBytes = 600;
  if (offset < 0)
    co_return QString();
  const int line =
      static_cast<int>(edit_->SendScintilla(CodeEdit::SCI_LINEFROMPOSITION, offset)) + 1;
  const char* place = edit_->bytes().data() + offset;
  for (const Token& token : tokenize(edit_->lineText(line)))
    if (token.kind == TokenKind::Op && place >= token.text.begin() && place < token.text.end())
      co_return documentationOf(token);
  const Mention* name = references ? references->at(offset) : nullptr;
  const Mention* definition = name ? references->definitionOf(*name) : nullptr;
  if (!definition)
    co_return QString();
  const QString spelling = stringOf(edit_->bytes().substr(name->offset, name->length));
  const std::string_view home = edit_->lineText(definition->line);
  const QString defined = paragraph("<code>" + escaped(home.substr(0, mostBytes)).trimmed() +
                                    (home.size() > mostBytes ? "…" : "") + "</code>");
  QString type;
  if (typeOf && name->kind == TokenKind::Value)
    type = co_await typeOf(line, spelling);
  co_return paragraph(
      "<b>" + (type.isEmpty() ? spelling : spelling + " : " + type).toHtmlEscaped() + "</b>") +
      defined;
}

} // namespace passlens
