func.func @main(%x: vector<8xf32>) -> vector<8xf32> {
  %0 = math.ceil %x : vector<8xf32>
  return %0 : vector<8xf32>
}
