func.func @main(%x: index) -> index {
  %least = index.constant -9223372036854775808
  %0 = index.ceildivs %least, %x
  return %0 : index
}
