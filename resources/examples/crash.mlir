// A gate whose weights are in a resource. One of its ops crashes MLIR.
//
// Press "Reduce" in the notice (Ctrl+D) to find the op, and then "Copy bug
// report" (Ctrl+Shift+B).
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %gains = "tosa.const"() <{values = dense_resource<gains> : tensor<3xf32>}> : () -> tensor<3xf32>
  %last = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %gate = tosa.sigmoid %x : (tensor<8xf32>) -> tensor<8xf32>
  %gain = tosa.slice %gains, %last, %one : (tensor<3xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xf32>
  %scaled = tosa.mul %gate, %gain, %shift : (tensor<8xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<8xf32>
  %sum = tosa.add %x, %scaled : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %y = tosa.tanh %sum : (tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
{-#
  dialect_resources: { builtin: { gains: "0x040000000000003F0000803F00000040" } }
#-}
