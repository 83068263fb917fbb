#include "core/engine/execute/print_log.h"

#include <llvm/Support/DynamicLibrary.h>
#include <mlir/ExecutionEngine/CRunnerUtils.h>

#include <bit>

namespace passlens {
namespace {

/// Compiled code has no pointer to its log.
PrintLog* intercepting = nullptr;

struct Printer {
  const char* name;
  ElementType type;
};

using Kind = ElementType::Kind;

constexpr auto numberPrinters = std::to_array<Printer>({{"printI64", {Kind::Integer, 64, 0}},
                                                        {"printU64", {Kind::Unsigned, 64, 0}},
                                                        {"printF16", {Kind::Float, 16, 10}},
                                                        {"printBF16", {Kind::Float, 16, 7}},
                                                        {"printF32", {Kind::Float, 32, 23}},
                                                        {"printF64", {Kind::Float, 64, 52}}});

constexpr auto memrefPrinters = std::to_array<Printer>({{"printMemrefI8", {Kind::Integer, 8, 0}},
                                                        {"printMemrefI16", {Kind::Integer, 16, 0}},
                                                        {"printMemrefI32", {Kind::Integer, 32, 0}},
                                                        {"printMemrefI64", {Kind::Integer, 64, 0}},
                                                        {"printMemrefInd", {Kind::Integer, 64, 0}},
                                                        {"printMemrefF16", {Kind::Float, 16, 10}},
                                                        {"printMemrefBF16", {Kind::Float, 16, 7}},
                                                        {"printMemrefF32", {Kind::Float, 32, 23}},
                                                        {"printMemrefF64", {Kind::Float, 64, 52}}});

const std::string cInterface = "_mlir_ciface_";

template <class... Arguments>
void callRunner(const std::string& function, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(
      llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(function))(arguments...);
}

template <class Number>
void callRunnerWith(const char* function, const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  callRunner(function, number);
}

const Printer* numberPrinterNamed(const QString& name, const ElementType& type) {
  const auto* found = std::ranges::find(numberPrinters, name, &Printer::name);
  return found == numberPrinters.end() || found->type.bits != type.bits ? nullptr : found;
}

} // namespace

template <class Number, size_t Row>
void PrintLog::onNumber(Number number) {
  const std::scoped_lock lock(intercepting->mutex_);
  intercepting->addNumber(numberPrinters[Row].type, reinterpret_cast<const char*>(&number),
                          Definedness::Defined);
  callRunner(numberPrinters[Row].name, number);
}

template <size_t Row>
void PrintLog::onMemref(void* unranked) {
  const std::scoped_lock lock(intercepting->mutex_);
  intercepting->addValue(
      {.tensor = Buffer(std::bit_cast<qint64>(unranked)).read(memrefPrinters[Row].type)});
  callRunner(cInterface + memrefPrinters[Row].name, unranked);
}

template <size_t Row>
void PrintLog::onRankAndMemref(qint64 rank, void* descriptor) {
  UnrankedMemRefType<char> unranked{rank, descriptor};
  onMemref<Row>(&unranked);
}

void PrintLog::intercept(Symbols& symbols) {
  intercepting = this;
  const auto bind = [&](const std::string& name, auto* function) {
    symbols[name] = reinterpret_cast<const void*>(function);
  };
  [&]<class... Numbers, size_t... Rows>(std::tuple<Numbers...>, std::index_sequence<Rows...>) {
    (bind(numberPrinters[Rows].name, &onNumber<Numbers, Rows>), ...);
  }(std::tuple<qint64, quint64, quint16, quint16, float, double>(),
    std::make_index_sequence<numberPrinters.size()>());
  [&]<size_t... Rows>(std::index_sequence<Rows...>) {
    (bind(cInterface + memrefPrinters[Rows].name, &onMemref<Rows>), ...);
    (bind(memrefPrinters[Rows].name, &onRankAndMemref<Rows>), ...);
  }(std::make_index_sequence<memrefPrinters.size()>());
  bind(
      "printNewline", +[] {
        const std::scoped_lock lock(intercepting->mutex_);
        intercepting->printPunctuation("printNewline");
      });
  bind(
      "printString", +[](const char* text) {
        const std::scoped_lock lock(intercepting->mutex_);
        intercepting->printText(text);
      });
}

bool PrintLog::printNumber(const QString& function, const CapturedValue& number) {
  const Printer* printer = numberPrinterNamed(function, number.tensor.type);
  if (!printer || number.tensor.rank() > 0)
    return false;
  const char* bytes = number.tensor.data.constData();
  const ElementType& type = printer->type;
  addNumber(type, bytes, number.definednessAt(0),
            number.bounds.data.isEmpty() ? 0 : number.bounds.real(0));
  (!type.isFloat()   ? callRunnerWith<qint64>
   : type.bits == 16 ? callRunnerWith<quint16>
   : type.bits == 32 ? callRunnerWith<float>
                     : callRunnerWith<double>)(printer->name, bytes);
  return true;
}

bool PrintLog::printPunctuation(const QString& function) {
  if (!QStringList{"printOpen", "printClose", "printComma", "printNewline"}.contains(function))
    return false;
  if (function == "printNewline")
    endLine();
  callRunner(function.toStdString());
  return true;
}

std::optional<ElementType> PrintLog::elementTypeOfMemrefPrinter(const QString& function) {
  const auto* found = std::ranges::find(memrefPrinters, function, &Printer::name);
  return found == memrefPrinters.end() ? std::nullopt : std::optional(found->type);
}

void PrintLog::printMemref(const QString& function, const CapturedValue& view, Tensor storage,
                           qint64 offset, const Shape& strides) {
  addValue(view);
  values_.last().tensor.type = *elementTypeOfMemrefPrinter(function);
  const auto data = std::bit_cast<qint64>(storage.data.data());
  Shape descriptor = Shape{data, data, offset} + view.tensor.shape + strides;
  UnrankedMemRefType<char> unranked{view.tensor.rank(), descriptor.data()};
  callRunner(cInterface + function.toStdString(), &unranked);
}

bool PrintLog::printVector(const CapturedValue& vector, bool isIndex) {
  const ElementType& type = vector.tensor.type;
  const bool isUnsigned = isIndex || type.kind == Kind::Unsigned;
  const QString function = type.isFloat() ? "print" + type.name().toUpper()
                           : isUnsigned   ? "printU64"
                                          : "printI64";
  const Tensor numbers =
      type.isFloat() ? vector.tensor : converted(vector.tensor, ElementType::integer(64));
  if (!numberPrinterNamed(function, numbers.type))
    return false;
  qint64 next = 0;
  const auto printFrom = [&](const auto& self, qsizetype axis) -> void {
    if (axis == numbers.rank()) {
      const int size = numbers.type.bytes();
      printNumber(function,
                  {.tensor = {numbers.type, {}, numbers.data.sliced(next * size, size)},
                   .definedness = vector.definedness.mid(next, 1),
                   .bounds = {vector.bounds.type, {}, vector.bounds.data.mid(next * 4, 4)}});
      ++next;
      return;
    }
    printPunctuation("printOpen");
    for (qint64 index = 0; index < numbers.shape[axis]; ++index) {
      if (index > 0)
        printPunctuation("printComma");
      self(self, axis + 1);
    }
    printPunctuation("printClose");
  };
  printFrom(printFrom, 0);
  return true;
}

void PrintLog::printText(const QString& text) {
  // The output is held once already, so only a hash of a long text is kept here.
  constexpr qsizetype mostKept = 1 << 20;
  const qsizetype kept = std::min(text.size(), mostKept - text_.size());
  text_ += QStringView(text).first(kept);
  for (const QChar letter : QStringView(text).sliced(kept))
    hashOfRest_ = (hashOfRest_ * 131) + letter.unicode();
  callRunner("printString", text.toUtf8().constData());
}

void PrintLog::handOver(Execution& execution) {
  for (qsizetype number = 0; CapturedValue& value : values_)
    value.name = QString("Printed value %1").arg(number++);
  execution.printedValues = std::exchange(values_, {});
  execution.printedText = std::exchange(text_, {});
  if (hashOfRest_ != 0)
    execution.printedText +=
        QString("… (more text, with the hash %1)").arg(std::exchange(hashOfRest_, 0), 0, 16);
  isLineOpen_ = false;
}

void PrintLog::addNumber(const ElementType& type, const char* bytes, Definedness state,
                         double bound) {
  if (!isLineOpen_ || values_.last().tensor.type != type)
    values_ += {.tensor = {type}};
  isLineOpen_ = true;
  CapturedValue& line = values_.last();
  if (state != Definedness::Defined || !line.definedness.isEmpty()) {
    line.definedness.resize(line.tensor.count(), static_cast<char>(Definedness::Defined));
    line.definedness += static_cast<char>(state);
  }
  line.tensor.data.append(bytes, type.bytes());
  line.tensor.shape = line.tensor.count() == 1 ? Shape() : Shape{line.tensor.count()};
  if (bound > 0 || !line.bounds.data.isEmpty()) {
    line.bounds.shape = line.tensor.shape;
    line.bounds.data.resize(line.tensor.count() * line.bounds.type.bytes(), 0);
    line.bounds.setReal(line.tensor.count() - 1, bound);
  }
}

void PrintLog::addValue(CapturedValue value) {
  values_ += std::move(value);
  isLineOpen_ = false;
}

void PrintLog::endLine() {
  // The lines of a long loop are kept together, since each value is an entry in the Results view.
  constexpr qsizetype mostLines = 1000;
  isLineOpen_ &= values_.size() >= mostLines;
}

} // namespace passlens
