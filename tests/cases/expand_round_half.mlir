func.func private @round(%x: f32) -> f32 {
  %0 = math.round %x : f32
  return %0 : f32
}
func.func @main() -> f32 {
  %below_half = arith.constant 0.49999997 : f32
  %0 = call @round(%below_half) : (f32) -> f32
  return %0 : f32
}
