#include "core/model/tensor/distribution.h"
#include "core/model/tensor/npy.h"
#include "tests/fuzz/fuzz.h"

namespace passlens::fuzz {

void tryInput(const QByteArray& bytes) {
  const Result<Tensor> tensor = readNpy(bytes);
  if (!tensor)
    return require(!tensor.error().message.isEmpty());
  require(tensor->count() == countOf(tensor->shape));
  distributionOf(*tensor);
  const Result<Tensor> again = readNpy(npyOf(*tensor));
  require(again && *again == *tensor);
}

} // namespace passlens::fuzz
