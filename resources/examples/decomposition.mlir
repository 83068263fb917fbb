// A decoder layer that doubles the size of an image.
//
// Click the transposed convolution and press F2. It becomes one plain
// convolution over a rearranged kernel, whose outputs are then interleaved.
// The diff of tosa-optional-decompositions has the ops.
func.func @main(%image: tensor<1x8x8x4xf32>, %kernel: tensor<2x3x3x4xf32>, %bias: tensor<2xf32>)
    -> tensor<1x17x17x2xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %larger = tosa.transpose_conv2d %image, %kernel, %bias, %zero, %zero
      {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x8x8x4xf32>, tensor<2x3x3x4xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>)
      -> tensor<1x17x17x2xf32>
  %active = tosa.clamp %larger {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<1x17x17x2xf32>) -> tensor<1x17x17x2xf32>
  return %active : tensor<1x17x17x2xf32>
}
