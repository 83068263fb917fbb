func.func @first(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = toy.square %a : i32
  %d = arith.addi %c, %b : i32
  return %d : i32
}
func.func private @unused(%x: f32) -> f32 {
  %a = toy.square %x : f32
  return %a : f32
}
func.func @second(%x: i32) -> i32 {
  %a = toy.square %x : i32
  %b = toy.twice %a : i32
  %c = toy.square %b : i32
  return %c : i32
}
