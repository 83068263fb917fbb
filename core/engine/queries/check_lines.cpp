#include "core/engine/queries/check_lines.h"

#include "core/engine/ir/qt_strings.h"
#include "core/model/text/page.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/FileCheck/FileCheck.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/StringSaver.h>

#include <QRegularExpression>

#include <map>

namespace passlens {
namespace {

/// Splits "--name=value".
std::pair<QString, QString> partsOfFlag(const QString& word) {
  static const QRegularExpression dashes("^--?");
  return {word.section('=', 0, 0).remove(dashes), word.section('=', 1)};
}

Result<llvm::FileCheckRequest> requestOf(QStringList words, llvm::StringSaver& saver) {
  llvm::FileCheckRequest request;
  while (!words.isEmpty()) {
    const QString word = words.takeFirst();
    auto [name, value] = partsOfFlag(word);
    const bool isPrefix = name == "check-prefix" || name == "check-prefixes";
    if ((isPrefix || name == "implicit-check-not" || name == "dump-input") && !word.contains('=') &&
        !words.isEmpty())
      value = words.takeFirst();
    if (isPrefix)
      for (const QString& prefix : value.split(','))
        request.CheckPrefixes.push_back(saver.save(prefix.toStdString()));
    else if (name == "implicit-check-not")
      request.ImplicitCheckNot.push_back(saver.save(value.toStdString()));
    else if (word.startsWith("-D") && !word.contains('%'))
      request.GlobalDefines.push_back(saver.save(word.sliced(2).toStdString()));
    else if (name == "match-full-lines" || name == "strict-whitespace")
      (name == "match-full-lines" ? request.MatchFullLines : request.NoCanonicalizeWhiteSpace) =
          value != "false";
    else if (!name.startsWith("dump-input") && name != "allow-unused-prefixes" &&
             name != "enable-var-scope")
      return Error{word};
  }
  // One part of a split file need not use every prefix.
  request.AllowUnusedPrefixes = true;
  return request;
}

Result<mlir::OpPrintingFlags> printingFlagsOf(const QStringList& words,
                                              mlir::OpPrintingFlags flags) {
  static const QRegularExpression harmless("^(split-input-file|verify-.*|allow-unregistered-"
                                           "dialect|mlir-disable-threading|load-.*|irdl-file)$");
  for (const QString& word : words) {
    const auto [name, value] = partsOfFlag(word);
    if (name == "mlir-print-local-scope" && value.isEmpty())
      flags.useLocalScope();
    else if (name == "mlir-print-op-generic" && value.isEmpty())
      flags.printGenericOpForm();
    else if (!name.contains(harmless))
      return Error{word};
  }
  return flags;
}

/// Turns FileCheck's messages into diagnostics. A note in the IR says where its error belongs.
struct CheckMessages {
  static void take(const llvm::SMDiagnostic& message, void* self) {
    auto& all = *static_cast<CheckMessages*>(self);
    const bool isInIr = message.getFilename() == "IR";
    const QString text = toQString(message.getMessage());
    if (message.getKind() == llvm::SourceMgr::DK_Error)
      all.failures += {Severity::Error, {}, text};
    if (all.failures.isEmpty())
      return;
    Diagnostic& failure = all.failures.last();
    if (message.getFilename() == "test" && !failure.subject.source) {
      failure.subject.source = {message.getLineNo(), 1};
      failure.message +=
          ": " + toQString(message.getLineContents().drop_front(std::max(message.getColumnNo(), 0)))
                     .left(200);
    } else if (isInIr &&
               (failure.subject.op == OpId::None || text.contains("possible intended match"))) {
      const auto op = all.opsByLine.upper_bound(message.getLineNo());
      failure.subject.op =
          op == all.opsByLine.begin() ? all.opsByLine.begin()->second : std::prev(op)->second;
    }
  }

  std::map<int, OpId> opsByLine;
  QList<Diagnostic> failures;
};

} // namespace

QList<Diagnostic> runCheckLines(const QByteArray& test, const RunLine& command,
                                const Snapshot& step, const Lineage& lineage) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  const auto request = requestOf(*command.checkFlags, saver);
  const auto flags =
      request ? printingFlagsOf(command.optFlags, step.printingFlags()) : request.error();
  if (!flags)
    return {
        {Severity::Remark,
         {.source = {command.line, 1}},
         "the CHECK lines were not run, since Passlens cannot follow " + flags.error().message}};

  mlir::AsmState::LocationMap places;
  mlir::AsmState state(step.module(), *flags, &places, step.externalResources);
  ByteStream printed;
  step.module()->print(printed, state);
  printed << '\n';
  CheckMessages messages;
  for (const auto& [op, place] : places)
    messages.opsByLine[static_cast<int>(place.first)] = lineage.subjectOf(op).op;

  llvm::FileCheck checker(*request);
  llvm::SourceMgr sources;
  sources.setDiagHandler(CheckMessages::take, &messages);
  const auto add = [&](const QByteArray& text, const char* name) {
    llvm::SmallString<0> plain;
    auto buffer = llvm::MemoryBuffer::getMemBufferCopy(
        checker.CanonicalizeFile(*llvm::MemoryBuffer::getMemBufferCopy(viewOf(text)), plain), name);
    return sources.getMemoryBuffer(sources.AddNewSourceBuffer(std::move(buffer), {}))->getBuffer();
  };
  if (!checker.ValidateCheckPrefixes() || checker.readCheckFile(sources, add(test, "test")))
    return {{Severity::Remark, messages.failures.value(0).subject,
             "the CHECK lines were not run: " + (messages.failures.isEmpty()
                                                     ? "there are none with this prefix"
                                                     : messages.failures[0].message)}};
  checker.checkInput(sources, add(printed.take(), "IR"));
  return messages.failures;
}

} // namespace passlens
