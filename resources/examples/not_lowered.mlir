// An upscaler for images of any size, which tosa-to-linalg cannot lower.
//
// Press "Show" in the notice. Under the error are the patterns that were
// tried on the op, each with its reason.
func.func @main(%image: tensor<1x?x?x3xf32>) -> tensor<1x?x?x3xf32> {
  %bright = tosa.sigmoid %image : (tensor<1x?x?x3xf32>) -> tensor<1x?x?x3xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %large = tosa.resize %bright, %scale, %none, %none {mode = BILINEAR}
      : (tensor<1x?x?x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x3xf32>
  return %large : tensor<1x?x?x3xf32>
}
