#include "core/model/ir/op_kind.h"

#include <QRegularExpression>

namespace passlens {

OpKind kindOfOp(const QString& name) {
  static const std::array<std::pair<OpKind, QRegularExpression>, 4> kinds{{
      {OpKind::Contraction,
       QRegularExpression(R"((?:^|_)conv(?:$|_|\dd|olution)|matmul|matvec|vecmat|mmt4d|)"
                          R"(^(?:dot|dot_general|contract|outerproduct|fully_connected)$)")},
      {OpKind::Reduction, QRegularExpression(R"(reduc(?:e|tion)|pool|^argm(?:ax|in)$|^softmax$)")},
      {OpKind::Movement,
       QRegularExpression(R"(^(?:reshape|transpose|concat|concatenate|pad|tile|reverse|gather|)"
                          R"(scatter|identity|copy|pack|unpack|subview|view|load|store|shuffle|)"
                          R"(extract|insert|shape_cast|transfer_(?:read|write))$|slice$|)"
                          R"(^broadcast|^(?:expand|collapse)_shape$)")},
      {OpKind::Elementwise,
       QRegularExpression(
           R"(^(?:f?(?:add|sub|mul|div|neg)|subtract|multiply|divide|negate|intdiv|)"
           R"(abs|exp|log|pow|erf|sin|cos|tanh|sigmoid|r?sqrt|reciprocal|ceil|floor|)"
           R"(clz|clamp|m(?:ax|in)(?:imum)?|select|equal|greater(?:_equal)?|rescale|)"
           R"(table|map|elementwise|arithmetic_right_shift|(?:bitwise|logical)_\w+)$)")},
  }};
  const QString dialect = name.section('.', 0, 0);
  if (dialect == "arith" || dialect == "math" || dialect == "complex" || name == "tosa.cast")
    return OpKind::Elementwise;
  for (const QString own = name.section('.', -1); const auto& [kind, pattern] : kinds)
    if (own.contains(pattern))
      return kind;
  return OpKind::Other;
}

} // namespace passlens
