// An image is padded on every side, and then only one corner is used.
//
// Click the slice and press F2. After swap-slice-of-pad it comes first, and only
// the two sides that the corner touches are padded.
func.func @main(%image: tensor<32x32xf32>) -> tensor<8x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %border = tosa.const_shape {values = dense<[2, 2, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %padded = tosa.pad %image, %border, %zero
      : (tensor<32x32xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<36x36xf32>
  %corner = tensor.extract_slice %padded[0, 0] [8, 8] [1, 1] : tensor<36x36xf32> to tensor<8x8xf32>
  return %corner : tensor<8x8xf32>
}
