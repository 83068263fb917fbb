func.func @f(%A: tensor<16x16xf32>, %B: tensor<16x16xf32>, %C: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %0 = linalg.matmul ins(%A, %B : tensor<16x16xf32>, tensor<16x16xf32>) outs(%C : tensor<16x16xf32>) -> tensor<16x16xf32>
  %1 = linalg.matmul ins(%0, %B : tensor<16x16xf32>, tensor<16x16xf32>) outs(%C : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %1 : tensor<16x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_mm(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["linalg.matmul"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
    transform.annotate %op "seen" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %f2 = transform.foreach_match in %f @is_mm -> @mark : (!transform.any_op) -> !transform.any_op
    %mm = transform.collect_matching @is_mm in %f2 : (!transform.any_op) -> !transform.any_op
    %n = transform.num_associations %mm : (!transform.any_op) -> !transform.param<i64>
    transform.foreach %mm : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.include @mark failures(propagate) (%one) : (!transform.any_op) -> ()
      %t, %l:2 = transform.structured.tile_using_for %one tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      %v = transform.get_result %t[0] : (!transform.any_op) -> !transform.any_value
      transform.debug.emit_remark_at %t, "tiled" : !transform.any_op
    }
    transform.sequence %f2 : !transform.any_op failures(suppress) {
    ^bb0(%g: !transform.any_op):
      %loop = transform.structured.match ops{["scf.for"]} in %g : (!transform.any_op) -> !transform.any_op
      %x = transform.structured.generalize %loop : (!transform.any_op) -> !transform.any_op
    }
    %a = transform.alternatives %f2 : !transform.any_op -> !transform.any_op {
    ^bb0(%h: !transform.any_op):
      %m = transform.structured.match ops{["linalg.matmul"]} in %h : (!transform.any_op) -> !transform.any_op
      %y = transform.structured.generalize %m : (!transform.any_op) -> !transform.any_op
      transform.yield %h : !transform.any_op
    }
    %f3 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %f4 = transform.apply_registered_pass "canonicalize" to %f3 : (!transform.any_op) -> !transform.any_op
    %f5 = transform.bufferization.one_shot_bufferize %f4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
