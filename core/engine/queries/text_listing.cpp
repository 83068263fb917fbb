#include "core/engine/ir/qt_strings.h"
#include "core/engine/load/transcript.h"
#include "core/engine/queries/listing.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <llvm/Support/xxhash.h>

#include <QLocale>

namespace passlens {
namespace {

constexpr size_t longestConstant = 160;

/// Appends a line, with the contents of each long `dense<...>` or hex string replaced by their size
/// and checksum.
void appendElided(QByteArray& text, std::string_view line) {
  while (line.size() > longestConstant) {
    const size_t dense = line.find("dense<");
    const size_t hex = line.find("\"0x");
    if (std::min(dense, hex) == std::string_view::npos)
      break;
    const size_t start = dense < hex ? dense + 6 : hex + 1;
    const std::string_view inside =
        line.substr(start, line.find(dense < hex ? '>' : '"', start) - start);
    text += QByteArrayView(line.substr(0, start));
    if (inside.size() <= longestConstant)
      text += QByteArrayView(inside);
    else
      text += "… " + QLocale(QLocale::English).formattedDataSize(std::ssize(inside), 1).toUtf8() +
              " of text, 0x" + QByteArray::number(quint64{llvm::xxh3_64bits(inside)} >> 40, 16);
    line.remove_prefix(start + inside.size());
  }
  text.append(QByteArrayView(line)) += '\n';
}

} // namespace

Listing textListingOf(const Snapshot& snapshot, const Lineage& lineage) {
  const Transcript& transcript = *snapshot.transcript;
  Listing listing;
  const PlainText plain(transcript.text);
  for (const auto& [from, to] :
       {std::pair(&transcript.text, &listing.text), {&plain.text(), &listing.plainText}}) {
    for (const std::string_view line : splitLines(viewOf(*from)))
      appendElided(*to, line);
    *to = withShortLines(*to);
  }
  if (listing.plainText == listing.text)
    listing.plainText.clear();
  snapshot.module()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const Subject subject = lineage.subjectOf(op);
    if (const int line = transcript.lines.lookup(op); line > 0)
      listing.ops += {subject.op, toQString(op->getName().getStringRef()), line, subject.source,
                      toQList(lineage.ancestorsOf(subject.op))};
  });
  return listing;
}

} // namespace passlens
