func.func @main(%m: memref<1xi32>) {
  %nine = arith.constant 9 : i32
  affine.for %i = 0 to 0 {
    affine.store %nine, %m[0] : memref<1xi32>
  }
  return
}
