// RUN: mlir-opt %s --transform-interpreter --canonicalize --cse \
// RUN:   --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" \
// RUN:   --cse --canonicalize --convert-vector-to-scf=full-unroll --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts

// A matmul with its schedule. Each tile has a single row, so every multiply waits for the last.
// Change the first tile size from 1 to 4.
func.func @project(%x: tensor<192x384xf32>, %weights: tensor<384x256xf32>, %sums: tensor<192x256xf32>) -> tensor<192x256xf32> {
  %y = linalg.matmul ins(%x, %weights : tensor<192x384xf32>, tensor<384x256xf32>) outs(%sums : tensor<192x256xf32>) -> tensor<192x256xf32>
  return %y : tensor<192x256xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loops:3 = transform.structured.tile_using_for %matmul tile_sizes [1, 16, 1] : (!op) -> (!op, !op, !op, !op)
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %vectorized = transform.structured.vectorize_children_and_apply_patterns %function : (!op) -> !op
    transform.apply_patterns to %vectorized {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.canonicalization
    } : !op
    %nest = transform.structured.match ops{["scf.for"]} in %vectorized : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %nest : !op
    transform.yield
  }
}
