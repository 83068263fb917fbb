#pragma once

#include "core/model/tensor/npy.h"
#include "tests/support/tensors.h"

#include <QRegularExpression>

namespace passlens::test {

/// A function with one TOSA op, all on line 1.
struct SingleOp {
  /// Operands and results have " | " between them, and are as `tensorFrom` reads them. An operand
  /// in brackets is a !tosa.shape, one after "const " is a constant, and any other is an argument.
  SingleOp(const QString& op, QString attributes, const QString& operands,
           const QString& resultTexts, bool hasDynamicArguments = false) {
    QStringList arguments;
    QStringList names;
    QStringList types;
    QString constants;
    for (const QString& operand : operands.split(" | ")) {
      names += "%a" + QString::number(names.size());
      if (operand.startsWith('[')) {
        const QString length = QString::number(operand.count(',') + 1);
        types += "!tosa.shape<" + length + '>';
        constants += names.last() + " = tosa.const_shape {values = dense<" + operand +
                     "> : tensor<" + length + "xindex>} : () -> " + types.last() + ' ';
      } else if (operand.startsWith("const ")) {
        types += typeOf(operand.mid(6));
        constants += names.last() + " = \"tosa.const\"() <{values = dense<" +
                     operand.section(": ", 1) + "> : " + types.last() + "}> : () -> " +
                     types.last() + ' ';
      } else {
        types += typeOf(operand);
        if (hasDynamicArguments)
          types.last().replace(QRegularExpression(R"(\d+x)"), "?x");
        arguments += names.last() + ": " + types.last();
        const Tensor input = tensorFrom(operand.contains(':') ? operand : operand + ": 0");
        inputs += wholeTextOf(converted(input, npyTypeOf(input.type)));
      }
    }
    QStringList results = resultTexts.split(" | ");
    std::ranges::transform(results, results.begin(), typeOf);
    const QString values = results.size() == 1 ? "%r" : "%r, %s";
    source =
        ("func.func @main(" + arguments.join(", ") + ") -> (" + results.join(", ") + ") { " +
         constants + values + " = tosa." + op + ' ' + names.join(", ") + " {" +
         attributes.replace('[', "array<i64: ").replace(']', ">") + "} : (" + types.join(", ") +
         ") -> (" + results.join(", ") + ") return " + values + " : " + results.join(", ") + '}')
            .toUtf8();
  }

  static QString typeOf(const QString& tensor) {
    return "tensor<" + tensor.section(':', 0, 0) + '>';
  }

  QByteArray source;
  QStringList inputs;
};

} // namespace passlens::test
