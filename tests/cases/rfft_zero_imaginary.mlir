func.func @main(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %real, %imaginary = tosa.rfft2d %x : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %imaginary : tensor<1x1x2xf32>
}
