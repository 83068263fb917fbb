func.func @main(%x: tensor<2xi32>, %size: index) -> tensor<?xi32> {
  %fill = arith.constant 7 : i32
  %padded = tensor.pad %x low[9] high[0] {
  ^bb0(%i: index):
    tensor.yield %fill : i32
  } : tensor<2xi32> to tensor<11xi32>
  %slice = tensor.extract_slice %padded[0] [%size] [1] : tensor<11xi32> to tensor<?xi32>
  return %slice : tensor<?xi32>
}
