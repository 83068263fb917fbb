func.func @main(%x: tensor<2x2xf32>, %fill: f32) -> tensor<0xf32> {
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<2x2xf32> to tensor<4x4xf32>
  %slice = tensor.extract_slice %padded[1, 1] [1, 0] [1, 1] : tensor<4x4xf32> to tensor<0xf32>
  return %slice : tensor<0xf32>
}
