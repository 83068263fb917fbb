// Each type on which math functions are approximated. Click an op, and press F2 for what it
// becomes, or Alt+6 for its error.

// A scalar.
func.func @scalar(%x: f32) -> f32 {
  %y = math.tanh %x : f32
  return %y : f32
}

// A vector of any rank.
func.func @matrix(%x: vector<2x3x4xf32>) -> vector<2x3x4xf32> {
  %y = math.exp %x : vector<2x3x4xf32>
  return %y : vector<2x3x4xf32>
}

// A vector whose length the machine chooses.
func.func @scalable(%x: vector<[4]xf32>) -> vector<[4]xf32> {
  %y = math.log %x : vector<[4]xf32>
  return %y : vector<[4]xf32>
}

// f16 goes by way of f32.
func.func @half(%x: f16) -> f16 {
  %y = math.atan %x : f16
  return %y : f16
}

// rsqrt needs vectors of eight, and the option avx2 of approximate-math in the Pipeline tab.
func.func @eights(%x: vector<8xf32>) -> vector<8xf32> {
  %y = math.rsqrt %x : vector<8xf32>
  return %y : vector<8xf32>
}

// f64 is left alone.
func.func @double(%x: f64) -> f64 {
  %y = math.tanh %x : f64
  return %y : f64
}
