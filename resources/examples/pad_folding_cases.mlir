// Each place where a slice of a pad can lie. Click a slice, and press F2 for its picture.

// In the data: no pad is left.
func.func @in_data(%x: tensor<4xf32>, %fill: f32) -> tensor<2xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<10xf32>
  %slice = tensor.extract_slice %padded[4] [2] [1] : tensor<10xf32> to tensor<2xf32>
  return %slice : tensor<2xf32>
}

// In the low padding: the source is not read.
func.func @in_low_padding(%x: tensor<4xf32>, %fill: f32) -> tensor<2xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<10xf32>
  %slice = tensor.extract_slice %padded[0] [2] [1] : tensor<10xf32> to tensor<2xf32>
  return %slice : tensor<2xf32>
}

// In the high padding.
func.func @in_high_padding(%x: tensor<4xf32>, %fill: f32) -> tensor<2xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<10xf32>
  %slice = tensor.extract_slice %padded[8] [2] [1] : tensor<10xf32> to tensor<2xf32>
  return %slice : tensor<2xf32>
}

// Across all three.
func.func @across(%x: tensor<4xf32>, %fill: f32) -> tensor<7xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<10xf32>
  %slice = tensor.extract_slice %padded[2] [7] [1] : tensor<10xf32> to tensor<7xf32>
  return %slice : tensor<7xf32>
}

// Dynamic: a guard tests for a slice that misses the source. To see the swap without it, switch
// off the option guard of swap-slice-of-pad in the Pipeline tab.
func.func @dynamic(%x: tensor<?xf32>, %fill: f32, %at: index) -> tensor<3xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<?xf32> to tensor<?xf32>
  %slice = tensor.extract_slice %padded[%at] [3] [1] : tensor<?xf32> to tensor<3xf32>
  return %slice : tensor<3xf32>
}

// One row, as a vector: the rank is reduced after the new pad.
func.func @rank_reducing(%x: tensor<2x3xf32>, %fill: f32) -> tensor<4xf32> {
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<2x3xf32> to tensor<4x5xf32>
  %slice = tensor.extract_slice %padded[1, 0] [1, 4] [1, 1] : tensor<4x5xf32> to tensor<4xf32>
  return %slice : tensor<4xf32>
}

// With a stride, the two are left alone.
func.func @strided(%x: tensor<4xf32>, %fill: f32) -> tensor<4xf32> {
  %padded = tensor.pad %x low[3] high[3] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<4xf32> to tensor<10xf32>
  %slice = tensor.extract_slice %padded[1] [4] [2] : tensor<10xf32> to tensor<4xf32>
  return %slice : tensor<4xf32>
}
