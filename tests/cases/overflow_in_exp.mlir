func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %0 = tosa.abs %x : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %1 = tosa.exp %0 : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %2 = tosa.reciprocal %1 : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %2 : tensor<1x2xf32>
}
