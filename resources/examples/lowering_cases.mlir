// Each kind of loop that TOSA is lowered to. Click an op, and press F2 for its picture.

// A column plus a row: each is broadcast along the other.
func.func @broadcast(%column: tensor<3x1xf32>, %row: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %y = tosa.add %column, %row : (tensor<3x1xf32>, tensor<1x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// One loop reduces.
func.func @reduction(%x: tensor<3x4xf32>) -> tensor<3x1xf32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<3x4xf32>) -> tensor<3x1xf32>
  return %y : tensor<3x1xf32>
}

// Two results: the greatest value so far, and its index.
func.func @argmax(%x: tensor<3x4xf32>) -> tensor<3xi32> {
  %y = tosa.argmax %x {axis = 1 : i32} : (tensor<3x4xf32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}

// A multiplier and a shift for each channel.
func.func @rescale(%x: tensor<2x3xi32>) -> tensor<2x3xi8> {
  %multiplier = "tosa.const"() <{values = dense<[1073741824, 1288490189, 1503238554]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %shift = "tosa.const"() <{values = dense<[32, 33, 34]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %input_zp = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %output_zp = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.rescale %x, %multiplier, %shift, %input_zp, %output_zp
      {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %y : tensor<2x3xi8>
}

// The body works out which four elements to blend.
func.func @resize(%x: tensor<1x3x3x1xf32>) -> tensor<1x5x5x1xf32> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %x, %scale, %none, %none {mode = BILINEAR}
      : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x5x1xf32>
  return %y : tensor<1x5x5x1xf32>
}

// One operand is the index into another.
func.func @gather(%x: tensor<1x4x3xf32>, %rows: tensor<1x2xi32>) -> tensor<1x2x3xf32> {
  %y = tosa.gather %x, %rows : (tensor<1x4x3xf32>, tensor<1x2xi32>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// Each value is an index, from -128 on.
func.func @table(%x: tensor<2x3xi8>, %table: tensor<256xi8>) -> tensor<2x3xi8> {
  %y = tosa.table %x, %table : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x3xi8>
  return %y : tensor<2x3xi8>
}

// The body counts backwards.
func.func @reverse(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %y = tosa.reverse %x {axis = 1 : i32} : (tensor<3x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// A broadcast along new axes, which are then merged with the old.
func.func @tile(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %times = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.tile %x, %times : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}

// The transforms are lowered to their defining sums.
func.func @fft(%re: tensor<1x2x4xf32>, %im: tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>) {
  %y:2 = tosa.fft2d %re, %im {inverse = false}
      : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %y#0, %y#1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

// Of a real input, half of the result is enough.
func.func @real_fft(%x: tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %y:2 = tosa.rfft2d %x : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %y#0, %y#1 : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}
