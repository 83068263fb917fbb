func.func @main(%x: tensor<2x2xi32>) -> tensor<2x2xi32> {
  cf.br ^next
^next:
  %0 = linalg.matmul ins(%x, %x : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
