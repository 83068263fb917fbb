// An upscaler for 8-bit images, which one of MLIR's passes gets wrong.
//
// Press "Find wrong step" (Ctrl+B). It executes the steps, and goes to the
// first whose result is not the one that the TOSA specification gives.
func.func @main(%image: tensor<1x3x3x1xi8>) -> tensor<1x6x6x1xi32> {
  %limited = tosa.clamp %image {min_val = -100 : i8, max_val = 100 : i8}
      : (tensor<1x3x3x1xi8>) -> tensor<1x3x3x1xi8>
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %large = tosa.resize %limited, %scale, %offset, %border {mode = BILINEAR}
      : (tensor<1x3x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x1xi32>
  %size = tosa.abs %large : (tensor<1x6x6x1xi32>) -> tensor<1x6x6x1xi32>
  return %size : tensor<1x6x6x1xi32>
}
