#include "core/model/ir/scene.h"

namespace passlens {

void GraphChoices::setOpen(FoldKey key, bool isOpen) {
  opened.removeAll(key);
  folded.removeAll(key);
  (isOpen ? opened : folded) += key;
}

qreal SceneNode::headHeight() const {
  const qsizetype rows = details.size() + chips.size();
  return metrics::titleRow + (rows > 0 ? (rows * metrics::smallRow) + 6 : 0);
}

qreal SceneNode::stemHeight() const {
  return type.isEmpty() ? 0 : metrics::smallRow + 6;
}

QRectF SceneNode::chipBox(int index) const {
  return {box.left(),
          box.top() + metrics::titleRow + 3 + ((details.size() + index) * metrics::smallRow),
          box.width(), metrics::smallRow};
}

qreal metrics::widthOf(const QString& text, qreal size) {
  // Characters from U+2E80 on, such as CJK, tend to be twice as wide.
  const auto wide =
      std::ranges::count_if(text, [](QChar letter) { return letter.unicode() >= 0x2E80; });
  return (text.size() + wide) * size * 0.605;
}

QString asLabel(const QString& text, qsizetype longest) {
  const auto isPlain = [](QChar letter) { return letter >= u' ' && letter <= u'~'; };
  if (text.size() <= longest && std::ranges::all_of(text, isPlain))
    return text;
  // The end of a layer's path tells as much as its start.
  const QString cut =
      text.size() <= longest ? text : text.left(longest / 2) + u'…' + text.right((longest / 2) - 1);
  QList<uint> letters = cut.toUcs4();
  for (uint& letter : letters)
    letter = QChar::isPrint(letter) ? letter : QChar::ReplacementCharacter;
  return QString::fromUcs4(reinterpret_cast<const char32_t*>(letters.constData()), letters.size());
}

} // namespace passlens
