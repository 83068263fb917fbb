#include "core/render/dot_text.h"

#include "core/model/common/words.h"

namespace passlens {
namespace {

/// Escapes a label, since Graphviz interprets backslashes and entities in it.
QString labelOf(QStringList lines) {
  lines.replaceInStrings("\\", "\\\\")
      .replaceInStrings("\"", "\\\"")
      .replaceInStrings("&", "&amp;");
  return "label=\"" + lines.join("\\n") + '"';
}

struct DotWriter {
  const Scene& scene;
  const Badges& badges;
  const Look& look;
  std::vector<std::vector<int>> members = std::vector<std::vector<int>>(scene.nodes.size());
  QString text;

  void writeNode(int index) {
    const SceneNode& node = scene.nodes[index];
    const QColor colour = look.colourOf(node);
    QStringList lines = QStringList{node.title} + node.details;
    for (const Chip& chip : node.chips)
      lines += chip.text;
    if (const auto badge = badges.find(index); badge != badges.end())
      lines += "! " + counted(badge->second, "problem");
    if (node.fold == Fold::Open)
      text += QString("subgraph cluster_%1 {\ncolor=\"%2\"; style=rounded;\n")
                  .arg(index)
                  .arg(colour.name());
    text += QString(R"(n%1 [color="%2", fillcolor="%3", )")
                .arg(index)
                .arg(colour.name(), look.theme->tint(colour, 0.16F).name()) +
            labelOf(lines) + "];\n";
    for (const int member : members[index])
      writeNode(member);
    if (node.fold == Fold::Open)
      text += "}\n";
  }

  void writeEdge(const SceneEdge& edge) {
    const QString carried = edge.kind == EdgeKind::Value ? edge.types.join(", ") : edge.label;
    text += QString("n%1 -> n%2 [").arg(edge.from).arg(edge.to) + labelOf({carried}) +
            (edge.kind == EdgeKind::Order    ? ", style=dashed"
             : edge.kind == EdgeKind::Branch ? ", style=bold"
                                             : "") +
            "];\n";
  }
};

} // namespace

QByteArray dotTextOf(const Scene& scene, const Badges& badges, const Look& look) {
  DotWriter writer{scene, badges, look};
  writer.text =
      QString("digraph passlens {\nbgcolor=\"%1\";\n"
              "node [shape=box, style=\"rounded,filled\", fontname=monospace, fontsize=11, "
              "fontcolor=\"%2\"];\n"
              "edge [fontname=monospace, fontsize=9, color=\"%3\", fontcolor=\"%3\"];\n")
          .arg(look.theme->base.name(), look.theme->text.name(), look.theme->faint.name());
  for (int node = 1; node < scene.nodes.size(); ++node)
    writer.members[scene.nodes[node].parent].push_back(node);
  writer.writeNode(0);
  for (const SceneEdge& edge : scene.edges)
    writer.writeEdge(edge);
  return (writer.text + "}\n").toUtf8();
}

} // namespace passlens
