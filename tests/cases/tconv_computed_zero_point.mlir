func.func @main(%x: tensor<1x2x2x1xf32>, %w: tensor<2x2x2x1xf32>, %b: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<1x4x4x2xf32> {
  %r = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x1xf32>, tensor<2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return %r : tensor<1x4x4x2xf32>
}
