#include "core/engine/tosa/spec/check.h"

#include <QHash>

namespace passlens::spec {
namespace {

struct Operator {
  /// The names of the ops, separated by spaces.
  const char* names;
  Signature signature;
  std::vector<void (*)(Check&)> rules;
};

std::vector<Operator> tensorOperators() {
  return {
      {"argmax", "input[+] > output[*]", {checkArgMax}},
      {"avg_pool2d",
       "input[N,IH,IW,C] input_zp[1] output_zp[1] > output[N,OH,OW,C]",
       {checkZeroPoints, checkPool}},
      {"max_pool2d", "input[N,IH,IW,C] > output[N,OH,OW,C]", {checkPool}},
      {"conv2d",
       "input[N,IH,IW,IC] weight[OC,KH,KW,IC] bias[BC] input_zp[1] weight_zp[1] > "
       "output[N,OH,OW,OC]",
       {checkZeroPoints, checkConvolution}},
      {"conv3d",
       "input[N,ID,IH,IW,IC] weight[OC,KD,KH,KW,IC] bias[BC] input_zp[1] weight_zp[1] > "
       "output[N,OD,OH,OW,OC]",
       {checkZeroPoints, checkConvolution}},
      {"depthwise_conv2d",
       "input[N,IH,IW,C] weight[KH,KW,C,M] bias[BC] input_zp[1] weight_zp[1] > "
       "output[N,OH,OW,C*M/C]",
       {checkZeroPoints, checkConvolution}},
      {"transpose_conv2d",
       "input[N,IH,IW,IC] weight[OC,KH,KW,IC] bias[BC] input_zp[1] weight_zp[1] > "
       "output[N,OH,OW,OC]",
       {checkZeroPoints, checkTransposedConvolution}},
      {"fft2d",
       "input_real[N,H,W] input_imag[N,H,W] > output_real[N,H,W] output_imag[N,H,W]",
       {checkFourier}},
      {"rfft2d", "input_real[N,H,W] > output_real[N,H,OW] output_imag[N,H,OW]", {checkFourier}},
      {"matmul", "A[N,H,C/W] B[N,C/H,W] A_zp[1] B_zp[1] > output[N,H,W]", {checkZeroPoints}},
      {"resize",
       "input[N,IH,IW,C] scale<4> offset<2> border<2> > output[N,OH,OW,C]",
       {checkResize}},
      {"gather", "values[N,K,C] indices[N,W] > output[N,W/H,C]", {}},
      {"scatter",
       "values_in[N,K,C] indices[N,W] input[N,W/H,C] > values_out[N,K,C]",
       {checkScatter}},
  };
}

std::vector<Operator> otherOperators() {
  return {
      {"abs bitwise_not cast ceil clz cos erf exp floor identity log logical_not reciprocal rsqrt "
       "sigmoid sin tanh",
       "input[*] > output[=]",
       {}},
      {"clamp", "input[*] > output[=]", {checkClamp}},
      {"negate", "input[*] input1_zp[1] output_zp[1] > output[=]", {checkZeroPoints}},
      {"table", "input[*] table[SIZE] > output[=]", {checkTable}},
      {"rescale",
       "input[*] multiplier[NC] shift[NC] input_zp[1] output_zp[1] > output[=]",
       {checkRescale}},
      {"add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor equal greater greater_equal "
       "intdiv logical_and logical_left_shift logical_or logical_right_shift logical_xor maximum "
       "minimum pow sub",
       "input1[*] input2[*] > output[*]",
       {checkBroadcast}},
      {"mul", "input1[*] input2[*] shift[1] > output[*]", {checkBroadcast}},
      {"select", "input1[*] input2[*] input3[*] > output[*]", {checkBroadcast}},
      {"reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum",
       "input[+] > output[*]",
       {checkReduction}},
      {"concat", "...input[+] > output[*]", {checkConcat}},
      {"pad", "input[+] padding<2r> pad_const[1] > output[*]", {checkPad}},
      {"reshape", "input[*] shape<> > output[*]", {checkReshape}},
      {"reverse", "input[+] > output[=]", {checkReverse}},
      {"slice", "input[+] start<r> size<r> > output[*]", {checkSlice}},
      {"tile", "input[+] multiples<r> > output[*]", {checkTile}},
      {"transpose", "input[+] > output[*]", {checkTranspose}},
      // apply_scale is not in the specification. MLIR's lowering of rescale makes it.
      {"apply_scale", "value[*] multiplier[=] shift[=] > output[=]", {}},
  };
}

const Operator* operatorNamed(const QString& name) {
  static const QHash<QString, Operator> operators = [] {
    QHash<QString, Operator> all;
    for (const auto& family : {tensorOperators(), otherOperators()})
      for (const Operator& entry : family)
        for (const QString& own : QString(entry.names).split(' '))
          all[own] = entry;
    return all;
  }();
  const auto found = operators.find(name);
  return found == operators.end() ? nullptr : &*found;
}

} // namespace

QList<Violation> violationsOf(const Op& op) {
  const Operator* entry = operatorNamed(op.name);
  if (!entry)
    return {};
  Check check(op, entry->signature.parametersOf(op));
  if (!check.parameters().isEmpty() && checkSignature(check))
    for (const auto rule : entry->rules)
      rule(check);
  return check.violations();
}

QList<ArgumentNames> namesOf(const Op& op) {
  const Operator* entry = operatorNamed(op.name);
  QList<ArgumentNames> names;
  for (Parameter& parameter : entry ? entry->signature.parametersOf(op) : QList<Parameter>()) {
    for (QString& letter : parameter.dimensions)
      letter = letter.section('/', 0, 0);
    names += {parameter.name, parameter.dimensions, parameter.kind == Parameter::Kind::ShapeValue};
  }
  return names;
}

} // namespace passlens::spec
