#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/Operation.h>

#include <QByteArray>
#include <QString>

namespace passlens {

inline QString toQString(llvm::StringRef text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

template <class T>
QList<T> toQList(const std::vector<T>& elements) {
  return {elements.begin(), elements.end()};
}

/// Returns a name such as "tosa.add".
inline QString opNameOf(mlir::OperationName name) {
  return toQString(name.getStringRef());
}

inline QString opNameOf(mlir::Operation* op) {
  return opNameOf(op->getName());
}

/// Lets MLIR print straight into the bytes that are sent.
class ByteStream final : public llvm::raw_ostream {
public:
  ~ByteStream() override { flush(); }

  void reserveExtraSpace(uint64_t size) override {
    bytes_.reserve(bytes_.size() + static_cast<qsizetype>(size));
  }

  QByteArray take() {
    flush();
    return std::move(bytes_);
  }

private:
  void write_impl(const char* data, size_t size) override {
    bytes_.append(data, static_cast<qsizetype>(size));
  }
  uint64_t current_pos() const override { return bytes_.size(); }

  QByteArray bytes_;
};

/// Returns a type, attribute or location as MLIR prints it.
QString printed(const auto& printable) {
  ByteStream stream;
  stream << printable;
  return QString::fromUtf8(stream.take());
}

/// Returns the printed name of a value or a block, such as "%3" or "^bb1".
QString nameOf(auto&& named, mlir::AsmState& state) {
  ByteStream stream;
  named.printAsOperand(stream, state);
  return QString::fromUtf8(stream.take());
}

} // namespace passlens
