#include "core/engine/print/listing.h"

#include "core/engine/qt_strings.h"
#include "core/model/text/page.h"
#include "core/model/words.h"

#include <llvm/Support/xxhash.h>
#include <mlir/IR/DialectResourceBlobManager.h>

#include <thread>

namespace passlens {
namespace {

constexpr int mostElementsShown = 16;

/// Text that MLIR prints for a constant, and what the reader is shown instead.
struct Caption {
  QByteArray printedAs;
  QByteArray shown;
};

QByteArray sizeOf(qint64 elements, size_t bytes) {
  const QLocale english(QLocale::English);
  return (counted(elements, "value") + ", " +
          english.formattedDataSize(static_cast<qint64>(bytes), 1))
      .toUtf8();
}

std::optional<Caption> captionOf(mlir::ElementsAttr constant, const mlir::OpPrintingFlags& flags) {
  if (auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(constant)) {
    const mlir::AsmResourceBlob* blob = resource.getRawHandle().getBlob();
    const QByteArray opening =
        "dense_resource<" + QByteArray::fromStdString(resource.getRawHandle().getKey().str());
    const QByteArray size = blob ? sizeOf(constant.getNumElements(), blob->getData().size())
                                 : counted(constant.getNumElements(), "value").toUtf8();
    return Caption{opening + '>', opening + " … " + size + '>'};
  }
  if (!flags.shouldElideElementsAttr(constant))
    return std::nullopt;
  QByteArray size = counted(constant.getNumElements(), "value").toUtf8();
  if (const auto dense = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(constant)) {
    // The checksum lets the reader, and the diff, tell one set of weights from another.
    const llvm::ArrayRef<char> data = dense.getRawData();
    const quint64 checksum = llvm::xxh3_64bits(llvm::StringRef(data.data(), data.size()));
    size = sizeOf(constant.getNumElements(), data.size()) + ", 0x" +
           QByteArray::number(checksum >> 40, 16).rightJustified(6, '0');
  }
  const char* keyword = mlir::isa<mlir::SparseElementsAttr>(constant) ? "sparse" : "dense";
  return Caption{"dense_resource<__elided__>", keyword + ("<… " + size + '>')};
}

/// Finds constants in the text by their ops' lines, since the printer offers no hook for them.
class Captioner {
public:
  explicit Captioner(const mlir::OpPrintingFlags& flags) : flags_(flags) {}

  /// `index` is its place in the list that `apply` gets.
  void add(mlir::Operation* op, int index) {
    const auto note = [&](mlir::Attribute attribute) {
      const auto visit = [&](mlir::ElementsAttr constant) {
        const auto [known, isNew] = known_.try_emplace(constant);
        if (isNew)
          known->second = captionOf(constant, flags_);
        if (known->second)
          captions_.emplace_back(index, *known->second);
      };
      if (const auto constant = mlir::dyn_cast<mlir::ElementsAttr>(attribute))
        visit(constant);
      else if (mlir::isa<mlir::ArrayAttr, mlir::DictionaryAttr>(attribute))
        attribute.walk(visit);
    };
    mlir::NamedAttrList attributes(op->getRawDictionaryAttrs());
    if (op->getPropertiesStorageSize() > 0)
      op->getName().populateInherentAttrs(op, attributes);
    for (const mlir::NamedAttribute attribute : attributes)
      note(attribute.getValue());
  }

  QByteArray apply(const QByteArray& text, const QList<ListedOp>& ops) {
    for (auto& [place, caption] : captions_)
      place = ops[place].line;
    std::erase_if(captions_, [](const auto& entry) { return entry.first == 0; });
    llvm::stable_sort(captions_, llvm::less_first());
    if (captions_.empty())
      return text;
    QByteArray result;
    result.reserve(text.size() + (32 * std::ssize(captions_)));
    const std::string_view whole = viewOf(text);
    const std::vector<std::string_view> lines = splitLines(whole);
    size_t copied = 0;
    for (const auto& [line, caption] : captions_) {
      const std::string_view home = lines[line - 1];
      const size_t lineStart = home.data() - whole.data();
      const size_t found =
          home.find(viewOf(caption.printedAs), std::max(copied, lineStart) - lineStart);
      if (found == std::string_view::npos)
        continue;
      result += QByteArrayView(whole.substr(copied, lineStart + found - copied));
      result += caption.shown;
      copied = lineStart + found + caption.printedAs.size();
    }
    return result += QByteArrayView(whole.substr(copied));
  }

private:
  const mlir::OpPrintingFlags& flags_;
  std::vector<std::pair<int, Caption>> captions_;
  llvm::DenseMap<mlir::Attribute, std::optional<Caption>> known_;
};

} // namespace

Listing listingOf(const Snapshot& snapshot, const Lineage& lineage) {
  const auto flags = snapshot.printingFlags()
                         .elideLargeElementsAttrs(mostElementsShown)
                         .elideLargeResourceString(0);
  // All that does not need the text is gathered beside the printing.
  std::vector<mlir::Operation*> ops;
  Listing listing;
  Captioner captioner(flags);
  std::jthread gathering([&] {
    llvm::DenseMap<mlir::OperationName, QString> names;
    snapshot.module()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      const auto [name, isNew] = names.try_emplace(op->getName());
      if (isNew)
        name->second = toQString(op->getName().getStringRef());
      const Subject subject = lineage.subjectOf(op);
      listing.ops += {subject.op, name->second, 0, subject.source, lineage.forebearsOf(subject.op)};
      captioner.add(op, static_cast<int>(ops.size()));
      ops.push_back(op);
    });
  });
  mlir::AsmState::LocationMap places;
  mlir::AsmState state(snapshot.module(), flags, &places);
  ByteStream text;
  snapshot.module()->print(text, state);
  gathering.join();

  for (int line = 0; auto [op, listed] : llvm::zip(ops, listing.ops)) {
    if (const auto place = places.find(op); place != places.end())
      listed.line = line = static_cast<int>(place->second.first);
    // The short form of a linalg.reduce names the op of its body on its own line.
    else if (!op->hasTrait<mlir::OpTrait::IsTerminator>() &&
             llvm::is_contained({"linalg.reduce", "linalg.map"},
                                op->getParentOp()->getName().getStringRef()))
      listed.line = line;
  }
  listing.text = withShortLines(captioner.apply(text.take(), listing.ops));
  listing.ops.removeIf([](const ListedOp& op) { return op.line == 0; });
  if (!std::ranges::is_sorted(listing.ops, {}, &ListedOp::line))
    std::ranges::stable_sort(listing.ops, {}, &ListedOp::line);
  return listing;
}

} // namespace passlens
