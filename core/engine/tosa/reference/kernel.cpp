#include "core/engine/tosa/reference/kernel.h"

namespace passlens::reference {

Shape Call::shapeAt(qsizetype index) const {
  const Integers numbers = inputs[index].integers();
  return {numbers.begin(), numbers.end()};
}

Tensors apply(const Kernel& kernel, spec::Op op, const Tensors& inputs) {
  for (qsizetype index = 0; index < inputs.size(); ++index)
    op.operands[index] = {inputs[index].type, inputs[index].shape, inputs[index]};
  for (const spec::Violation& violation : spec::violationsOf(op))
    if (!violation.isExecutable)
      illegal(violation.message);
  const spec::Argument& declared = op.results[0];
  Tensors results = kernel({inputs, op.attributes, *declared.type});
  // Compiled code trusts the declared type, so a wrong shape that the rules missed must stop here.
  if (declared.shape && !suits(results[0].shape, *declared.shape))
    illegal(QString("its result is %1, and its type says %2")
                .arg(typeTextOf(results[0].shape, *declared.type),
                     typeTextOf(*declared.shape, *declared.type)));
  return results;
}

Kernel kernelNamed(const QString& name) {
  static const Kernels kernels = [] {
    Kernels all;
    for (const auto add :
         {addElementwise, addConversions, addConvolutions, addWindows, addReductions, addMovement})
      add(all);
    return all;
  }();
  return kernels.value(name);
}

} // namespace passlens::reference
