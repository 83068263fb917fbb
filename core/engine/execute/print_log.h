#pragma once

#include "core/engine/execute/jit.h"

#include <mutex>

namespace passlens {

/// Records what a program prints through MLIR's runner libraries, as values. The numbers of one
/// line are one value, so a vector is the same before and after its lowering to scalars.
class PrintLog {
public:
  /// Replaces the runner libraries' functions by ones that record here and then call them.
  void intercept(Symbols& symbols);

  /// Returns nullopt unless the function is of the printMemref family.
  static std::optional<ElementType> elementTypeOfMemrefPrinter(const QString& function);

  // These print for the interpreter. They return false for a function or a type that they lack.
  bool printNumber(const QString& function, const CapturedValue& number);
  bool printPunctuation(const QString& function);
  /// `storage` is the whole buffer of which `view` is a part.
  void printMemref(const QString& function, const CapturedValue& view, Tensor storage,
                   qint64 offset, const Shape& strides);
  /// Prints what `vector.print` does, without its last punctuation.
  bool printVector(const CapturedValue& vector, bool isIndex);
  void printText(const QString& text);

  void handOver(Execution& execution);

private:
  template <class Number, size_t Row>
  static void onNumber(Number number);
  template <size_t Row>
  static void onMemref(void* unranked);
  template <size_t Row>
  static void onRankAndMemref(qint64 rank, void* descriptor);

  void addNumber(const ElementType& type, const char* bytes, Definedness state, double bound = 0);
  void addValue(CapturedValue value);
  void endLine();

  /// Compiled code may print from several threads.
  std::mutex mutex_;
  QList<CapturedValue> values_;
  bool isLineOpen_ = false;
  QString text_;
  quint64 hashOfRest_ = 0;
};

} // namespace passlens
