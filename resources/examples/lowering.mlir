// A softmax over ten classes.
//
// Click an op, and step forward to tosa-to-linalg: the selection follows it
// into its loops, which F2 draws. The pipeline to-llvm goes all the way down.
func.func @main(%scores: tensor<4x10xf32>) -> tensor<4x10xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %largest = tosa.reduce_max %scores {axis = 1 : i32} : (tensor<4x10xf32>) -> tensor<4x1xf32>
  %centred = tosa.sub %scores, %largest : (tensor<4x10xf32>, tensor<4x1xf32>) -> tensor<4x10xf32>
  %weights = tosa.exp %centred : (tensor<4x10xf32>) -> tensor<4x10xf32>
  %total = tosa.reduce_sum %weights {axis = 1 : i32} : (tensor<4x10xf32>) -> tensor<4x1xf32>
  %scale = tosa.reciprocal %total : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %odds = tosa.mul %weights, %scale, %shift
      : (tensor<4x10xf32>, tensor<4x1xf32>, tensor<1xi8>) -> tensor<4x10xf32>
  return %odds : tensor<4x10xf32>
}
