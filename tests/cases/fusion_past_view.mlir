func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 4 {
    affine.store %one, %a[%i] : memref<4xi32>
  }
  %last = memref.subview %a[3] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: 3>>
  affine.for %i = 0 to 1 {
    affine.store %five, %last[%i] : memref<1xi32, strided<[1], offset: 3>>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  %any = memref.cast %b : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}
