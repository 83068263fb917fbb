#pragma once

#include <QString>

namespace passlens::test {

/// A model whose `main` gives `text` to a function of the C library, with 0644 after it.
inline QByteArray modelCalling(const QString& function, const QString& text) {
  return QString(R"(llvm.mlir.global internal constant @text("%2\00")
      llvm.func @%1(!llvm.ptr, i32) -> i32
      func.func @main(%x: f32) -> f32 {
        %text = llvm.mlir.addressof @text : !llvm.ptr
        %mode = arith.constant 420 : i32
        %status = llvm.call @%1(%text, %mode) : (!llvm.ptr, i32) -> i32
        return %x : f32
      })")
      .arg(function, text)
      .toUtf8();
}

} // namespace passlens::test
