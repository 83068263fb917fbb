func.func @main(%x: tensor<1xf32>, %fill: f32, %size: index) -> tensor<?xf32> {
  %padded = tensor.pad %x low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<1xf32> to tensor<5xf32>
  %slice = tensor.extract_slice %padded[1] [%size] [1] : tensor<5xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}
