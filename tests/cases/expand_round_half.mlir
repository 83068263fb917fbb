func.func @main() -> f32 {
  %below_half = arith.constant 0.49999997 : f32
  %0 = math.round %below_half : f32
  return %0 : f32
}
