func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %pair = arith.constant dense<[1, 20]> : vector<2xi32>
  cf.br ^loop(%c0, %none : index, i32)
^loop(%i: index, %sum: i32):
  %x = vector.extract %pair[%i] : i32 from vector<2xi32>
  %more = arith.addi %sum, %x : i32
  %next = arith.addi %i, %c1 : index
  %again = arith.cmpi ule, %next, %c1 : index
  cf.cond_br %again, ^loop(%next, %more : index, i32), ^end
^end:
  return %more : i32
}
