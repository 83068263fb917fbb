// Writes the table of core/model/ir/op_docs.h from what mlir-tblgen says of MLIR's .td files.
// Usage: make-op-docs OUTPUT MLIR_TBLGEN INCLUDE_FOLDER TD_FILE...

#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QSaveFile>

#include <map>

namespace {

QString literalOf(const QString& text) {
  return "R\"doc(" + text + ")doc\"sv";
}

/// Returns the first paragraphs of an op's description, up to any example or table.
QString descriptionIn(const QStringList& paragraphs) {
  static const QRegularExpression end("^(?:```|#|\\||Traits:|Interfaces:|Effects:|Example)");
  constexpr qsizetype enoughLetters = 300;
  QStringList kept;
  for (const QString& paragraph : paragraphs) {
    if (paragraph.contains(end) || paragraph.contains("```") ||
        kept.join("").size() > enoughLetters)
      break;
    kept += paragraph.simplified();
  }
  // A last paragraph of this kind leads to what was left out.
  if (kept.size() > 1 && kept.last().endsWith(':'))
    kept.removeLast();
  return kept.join('\n');
}

QString operandsIn(const QString& section) {
  static const QRegularExpression row(R"(^\| (?:`(\w+)`|\S+unnamed\S+) \| (variadic of)?)",
                                      QRegularExpression::MultilineOption);
  const QString table = section.section("#### Operands:", 1).section("####", 0, 0);
  QStringList names;
  for (const QRegularExpressionMatch& match : row.globalMatch(table))
    names += (match.hasCaptured(1) ? match.captured(1) : "_") + (match.hasCaptured(2) ? "..." : "");
  return names.join(' ');
}

QString fieldsOf(QString section) {
  static const QRegularExpression syntax("Syntax:\n\n```\n.*?\n```\n",
                                         QRegularExpression::DotMatchesEverythingOption);
  static const QRegularExpression blankLines("\n\\s*\n");
  QStringList paragraphs = section.remove(syntax).trimmed().split(blankLines).mid(1);
  const QString summary = paragraphs.value(0).startsWith('_')
                              ? paragraphs.takeFirst().simplified().mid(1).chopped(1)
                              : QString();
  return literalOf(summary) + ", " + literalOf(descriptionIn(paragraphs)) + ", " +
         literalOf(operandsIn(section));
}

} // namespace

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  const QStringList arguments = QCoreApplication::arguments();
  std::map<QString, QString> ops;
  for (const QString& file : arguments.mid(4)) {
    QProcess tblgen;
    tblgen.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    tblgen.start(arguments[2], {"-gen-op-doc", "-I", arguments[3], arguments[3] + '/' + file});
    if (!tblgen.waitForFinished(-1) || tblgen.exitCode() != 0)
      return 1;
    const QString text = '\n' + QString::fromUtf8(tblgen.readAll());
    for (const QString& section : text.split("\n### `").mid(1))
      ops[section.section('`', 0, 0)] = fieldsOf(section);
  }
  QString source = "#include \"core/model/ir/op_docs.h\"\n"
                   "using namespace std::literals;\n"
                   "std::span<const passlens::OpDoc> passlens::allOpDocs() {\n"
                   "  static constexpr OpDoc docs[] = {\n";
  for (const auto& [name, fields] : ops)
    source += '{' + literalOf(name) + ", " + fields + "},\n";
  QSaveFile output(arguments.value(1));
  return output.open(QIODevice::WriteOnly) &&
                 output.write((source + "};\n  return docs;\n}\n").toUtf8()) > 0 && output.commit()
             ? 0
             : 1;
}
