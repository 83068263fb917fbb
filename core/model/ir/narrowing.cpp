#include "core/model/ir/narrowing.h"

#include "core/model/formats/symbol_outline.h"
#include "core/model/text/page.h"

namespace passlens {
namespace {

QByteArray unindentedLines(const QByteArray& text, int first, int count, size_t indent) {
  const std::vector<std::string_view> lines = splitLines(viewOf(text));
  QByteArray part;
  for (int index = first; index < first + count && index < std::ssize(lines); ++index) {
    const std::string_view line = lines[index];
    part.append(QByteArrayView(
        line.substr(std::min({indent, line.find_first_not_of(' '), line.size()})))) += '\n';
  }
  return part;
}

} // namespace

std::optional<Listing> narrowedTo(const Listing& listing, const QString& name) {
  const std::optional<OutlinedOp> op = findScope(viewOf(listing.text), name);
  if (!op)
    return std::nullopt;
  const int count = static_cast<int>(QByteArrayView(op->text).count('\n')) + 1;
  const size_t indent = op->text.find_first_not_of(' ');
  Listing part{unindentedLines(listing.text, op->line, count, indent),
               {},
               unindentedLines(listing.plainText, op->line, count, indent)};
  for (ListedOp listed : listing.ops) {
    listed.line -= op->line;
    if (listed.line >= 1 && listed.line <= count)
      part.ops += listed;
  }
  return part;
}

Graph narrowedTo(const Graph& graph, OpId op) {
  Graph part{.origins = graph.origins};
  std::vector<int> places(graph.nodes.size(), -1);
  for (int index = 0; index < graph.nodes.size(); ++index) {
    const GraphNode& node = graph.nodes[index];
    const bool isInside = node.parent > 0 && places[node.parent] >= 0;
    if (index > 0 && !isInside && (node.op != op || node.kind != NodeKind::Op))
      continue;
    places[index] = static_cast<int>(part.nodes.size());
    part.nodes.emplace_back(node).parent = index == 0 ? -1 : isInside ? places[node.parent] : 0;
  }
  // An op without a replacement may have been in any function.
  for (const RemovedOp& removed : graph.removed)
    if (removed.replacement != OpId::None)
      part.removed += removed;
  for (GraphEdge edge : graph.edges) {
    std::tie(edge.from, edge.to) = std::pair(places[edge.from], places[edge.to]);
    if (edge.from >= 0 && edge.to >= 0)
      part.edges += edge;
  }
  return part;
}

} // namespace passlens
