// GELU: x / 2 * (1 + erf(x / sqrt(2))).
//
// In the last step, the call of erf has become a ratio of polynomials, which
// needs no math library and can be vectorised. Alt+6 plots its error.
func.func @main(%x: tensor<16xf32>) -> tensor<16xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %root = "tosa.const"() <{values = dense<0.707106769> : tensor<1xf32>}> : () -> tensor<1xf32>
  %half = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %scaled = tosa.mul %x, %root, %shift : (tensor<16xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<16xf32>
  %erf = tosa.erf %scaled : (tensor<16xf32>) -> tensor<16xf32>
  %gate = tosa.add %erf, %one : (tensor<16xf32>, tensor<1xf32>) -> tensor<16xf32>
  %halved = tosa.mul %x, %half, %shift : (tensor<16xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<16xf32>
  %y = tosa.mul %halved, %gate, %shift : (tensor<16xf32>, tensor<16xf32>, tensor<1xi8>) -> tensor<16xf32>
  return %y : tensor<16xf32>
}
