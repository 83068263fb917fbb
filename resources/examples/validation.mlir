// An audio front end that asks too much of TOSA's level 8K.
//
// Press F8 to go from one violation to the next. Then change the level in the
// toolbar, or edit a number in Source: the model is checked again at once.
func.func @main(%audio: tensor<1x24000x1x1xf32>, %filters: tensor<4x3x1x1xf32>)
    -> tensor<1x2x1x4xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %echoes = tosa.conv2d %audio, %filters, %zero, %zero, %zero
      {acc_type = f32, dilation = array<i64: 3000, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x24000x1x1xf32>, tensor<4x3x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x18000x1x4xf32>
  %loudness = tosa.abs %echoes : (tensor<1x18000x1x4xf32>) -> tensor<1x18000x1x4xf32>
  %peaks = tosa.max_pool2d %loudness
      {kernel = array<i64: 12000, 1>, pad = array<i64: 0, 6000, 0, 0>, stride = array<i64: 12000, 1>}
      : (tensor<1x18000x1x4xf32>) -> tensor<1x2x1x4xf32>
  return %peaks : tensor<1x2x1x4xf32>
}
