#include "tests/support/defined_programs.h"

#include <QHash>
#include <QRegularExpression>

namespace passlens::test {
namespace {

// $I, $F, $T and $V are the latest integer, float, tensor and vector, and $i, $f, $t and $v any
// earlier ones. !I and so on define the next. # makes a name unique, and «a|b» is a choice.
const QStringList statements{
    "!I = arith.«addi|subi|muli|xori» $I, $i : i32",
    R"(%a# = arith.«andi|ori|maxsi|minsi|maxui|minui» $I, $i : i32
       !I = arith.subi %a#, $I : i32)",
    R"(%k# = arith.constant «3|7|-5|1000» : i32
       %a# = arith.«divsi|divui|remsi|remui|ceildivui|floordivsi» $I, %k# : i32
       !I = arith.addi %a#, $I : i32)",
    R"(%k# = arith.constant «1|3|31» : i32
       %a# = arith.«shli|shrsi|shrui» $i, %k# : i32
       !I = arith.subi $I, %a# : i32)",
    R"(%p# = arith.cmpi «slt|ule|ne|sge», $I, $i : i32
       %a# = arith.select %p#, $I, $i : i32
       %n# = arith.trunci %a# : i32 to i8
       %w# = arith.«extsi|extui» %n# : i8 to i32
       !I = arith.addi %w#, $I : i32)",
    R"(%a# = math.«absi|ctpop|ctlz|cttz» $i : i32
       %x# = index.casts $I : i32 to index
       %y# = index.«add|mul|sub|shl» %x#, %c3
       %z# = index.casts %y# : index to i32
       !I = arith.subi %z#, %a# : i32)",
    "!F = arith.«addf|subf» $F, $f : f32",
    R"(%k# = arith.constant «0.75|-1.5|3.0» : f32
       %a# = arith.«mulf|divf|maximumf|minimumf» $f, %k# : f32
       !F = arith.subf $F, %a# : f32)",
    R"(%a# = math.«tanh|sin|cos|erf|absf|floor|atan» $F : f32
       !F = arith.addf %a#, $f : f32)",
    R"(%n# = arith.trunci $I : i32 to i8
       %a# = arith.«sitofp|uitofp» %n# : i8 to f32
       %p# = arith.cmpf «olt|uge|one», $F, $f : f32
       %s# = arith.select %p#, %a#, $f : f32
       !F = arith.subf %s#, $F : f32)",
    R"(%a# = complex.create $F, $f : complex<f32>
       %b# = complex.«conj|neg» %a# : complex<f32>
       %c#_ = complex.«add|sub|mul» %a#, %b# : complex<f32>
       %r# = complex.«re|im» %c#_ : complex<f32>
       %h# = math.tanh %r# : f32
       !F = arith.addf %h#, $F : f32)",
    R"(%u# = ub.poison : vector<4xi32>
       %w# = vector.insert $I, %u#[1] : i32 into vector<4xi32>
       %a# = vector.extract %w#[1] : i32 from vector<4xi32>
       !I = arith.subi %a#, $i : i32)",
    R"(!I = scf.for %n# = %c«0|1» to %c8 step %c«1|3» iter_args(%s# = $I) -> i32 {
         %x# = memref.load %ints[%n#] : memref<8xi32>
         %y# = arith.«addi|subi|xori» %s#, %x# : i32
         memref.store %s#, %ints[%n#] : memref<8xi32>
         scf.yield %y# : i32
       })",
    R"(%p# = arith.cmpi «slt|ugt», $I, $i : i32
       !I = scf.if %p# -> i32 {
         memref.store $I, %ints[%c«0|1|3»] : memref<8xi32>
         scf.yield $i : i32
       } else {
         %y# = arith.subi $i, $I : i32
         scf.yield %y# : i32
       })",
    R"(%r#:2 = scf.while (%n# = %c0, %s# = $I) : (index, i32) -> (index, i32) {
         %p# = arith.cmpi slt, %n#, %c3 : index
         scf.condition(%p#) %n#, %s# : index, i32
       } do {
       ^bb0(%m#: index, %q#: i32):
         %o# = arith.addi %m#, %c1 : index
         %y# = arith.subi %q#, $i : i32
         scf.yield %o#, %y# : index, i32
       }
       !I = arith.xori %r#@1, $I : i32)",
    R"(!I = scf.parallel (%n#) = (%c0) to (%c8) step (%c1) init ($I) -> i32 {
         %x# = memref.load %ints[%n#] : memref<8xi32>
         scf.reduce(%x# : i32) {
         ^bb0(%l#: i32, %r#: i32):
           %y# = arith.addi %l#, %r# : i32
           scf.reduce.return %y# : i32
         }
       })",
    R"(%j# = func.call @pick($I, $i) : (i32, i32) -> i32
       !I = func.call @twice(%j#) : (i32) -> i32)",
    R"(affine.for %n# = «0|1» to «4|7» {
         %x# = affine.load %reals[%n#] : memref<8xf32>
         %y# = arith.«subf|addf» %x#, $F : f32
         affine.store %y#, %reals[«7 - %n#|%n# + 1|%n# floordiv 2|(%n# * 3) mod 8»] : memref<8xf32>
       })",
    R"(%b# = memref.«alloc|alloca»() : memref<2x4xi32>
       affine.for %n# = 0 to 2 {
         affine.for %m# = 0 to 4 {
           %x# = affine.load %ints[%n# * 4 + %m#] : memref<8xi32>
           %y# = arith.subi %x#, $I : i32
           affine.store %y#, %b#[%n#, %m#] : memref<2x4xi32>
         }
       }
       %w# = memref.collapse_shape %b# [[0, 1]] : memref<2x4xi32> into memref<8xi32>
       memref.copy %w#, %ints : memref<8xi32> to memref<8xi32>)",
    R"(%s# = memref.subview %ints[1] [3] [2] : memref<8xi32> to memref<3xi32, strided<[2], offset: 1>>
       %x# = memref.load %s#[%c1] : memref<3xi32, strided<[2], offset: 1>>
       memref.store $I, %s#[%c0] : memref<3xi32, strided<[2], offset: 1>>
       %g# = memref.get_global @count : memref<i32>
       memref.store %x#, %g#[] : memref<i32>
       vector.print %x# : i32)",
    "!V = arith.«addi|subi|muli» $V, $v : vector<4xi32>",
    R"(%w# = vector.transfer_read %ints[%c«1|3|6»], $I : memref<8xi32>, vector<4xi32>
       %s# = vector.shuffle %w#, $V [«0, 5, 2, 7|3, 3, 4, 1»] : vector<4xi32>, vector<4xi32>
       !V = arith.subi %s#, $V : vector<4xi32>
       vector.transfer_write $V, %ints[%c«0|6»] : vector<4xi32>, memref<8xi32>)",
    R"(%s# = vector.shape_cast $V : vector<4xi32> to vector<2x2xi32>
       %x# = vector.transpose %s#, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
       %r# = vector.extract %x#[1] : vector<2xi32> from vector<2x2xi32>
       %o# = vector.outerproduct %r#, %r#, %s# : vector<2xi32>, vector<2xi32>
       !V = vector.shape_cast %o# : vector<2x2xi32> to vector<4xi32>)",
    R"(%b# = vector.broadcast $I : i32 to vector<4xi32>
       %d# = arith.subi $V, %b# : vector<4xi32>
       %r# = vector.reduction <«add|xor|maxsi|minui»>, %d# : vector<4xi32> into i32
       !I = arith.addi %r#, $I : i32
       vector.store %d#, %ints[%c1] : memref<8xi32>, vector<4xi32>)",
    R"(%m# = vector.create_mask %c«1|3|6» : vector<4xi1>
       %x# = vector.«maskedload|expandload» %ints[%c1], %m#, $V : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
       vector.«maskedstore|compressstore» %ints[%c3], %m#, $V : memref<8xi32>, vector<4xi1>, vector<4xi32>
       %k# = arith.constant dense<[5, 0, 2, 2]> : vector<4xi32>
       %g# = vector.gather %ints[%c1][%k#], %m#, %x# : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
       !V = arith.subi %g#, %x# : vector<4xi32>)",
    R"(%h# = vector.bitcast $V : vector<4xi32> to vector<8xi16>
       %e#, %o# = vector.deinterleave %h# : vector<8xi16> -> vector<4xi16>
       %j# = vector.interleave %o#, %e# : vector<4xi16> -> vector<8xi16>
       !V = vector.bitcast %j# : vector<8xi16> to vector<4xi32>)",
    R"(%e# = tensor.empty() : tensor<3x3xf32>
       !T = linalg.«add|sub» ins($T, $t : tensor<3x3xf32>, tensor<3x3xf32>) outs(%e# : tensor<3x3xf32>) -> tensor<3x3xf32>)",
    R"(!T = linalg.matmul ins($T, %t0 : tensor<3x3xf32>, tensor<3x3xf32>) outs($t : tensor<3x3xf32>) -> tensor<3x3xf32>)",
    R"(%e# = tensor.empty() : tensor<3x3xf32>
       !T = linalg.generic {indexing_maps = [affine_map<(i, j) -> «(j, i)|(i, j)|(2 - i, j)»>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins($T : tensor<3x3xf32>) outs(%e# : tensor<3x3xf32>) {
       ^bb0(%x#: f32, %o#: f32):
         %y# = arith.subf %x#, $F : f32
         linalg.yield %y# : f32
       } -> tensor<3x3xf32>)",
    R"(%s# = tensor.extract_slice $T[1, 0] [2, 2] [1, «1|2»] : tensor<3x3xf32> to tensor<2x2xf32>
       %x# = tensor.extract %s#[%c1, %c0] : tensor<2x2xf32>
       !F = arith.subf $F, %x# : f32
       !T = tensor.insert_slice %s# into $T[0, «0|1»] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<3x3xf32>)",
    R"(%p# = tensor.pad $T low[1, 0] high[0, 1] {
       ^bb0(%i#_: index, %j#: index):
         tensor.yield $F : f32
       } : tensor<3x3xf32> to tensor<4x4xf32>
       %s# = tensor.extract_slice %p#[0, 1] [3, 3] [1, 1] : tensor<4x4xf32> to tensor<3x3xf32>
       %b# = bufferization.alloc_tensor() copy($T) : tensor<3x3xf32>
       !T = linalg.add ins(%s#, $T : tensor<3x3xf32>, tensor<3x3xf32>) outs(%b# : tensor<3x3xf32>) -> tensor<3x3xf32>)"};

QString replaced(const QString& text, const char* pattern,
                 const std::function<QString(const QString&)>& by) {
  QString result;
  qsizetype done = 0;
  for (const auto& match : QRegularExpression(pattern).globalMatch(text)) {
    result += text.mid(done, match.capturedStart() - done) + by(match.captured(1));
    done = match.capturedEnd();
  }
  return result + text.mid(done);
}

} // namespace

QByteArray definedProgram(const Chooser& between) {
  QHash<QChar, int> latest;
  const auto nameOf = [](QChar kind, int number) {
    return '%' + QString(kind).toLower() + QString::number(number);
  };
  QString body;
  for (int count = between(3, 9); count > 0; --count) {
    QString text = replaced(
        statements[between(0, statements.size() - 1)], "«([^»]*)»",
        [&](const QString& choice) { return choice.split('|')[between(0, choice.count('|'))]; });
    const QHash<QChar, int> earlier = latest;
    text = replaced(text, "([$!][IFTViftv])", [&](const QString& use) {
      const QChar kind = use[1].toUpper();
      return nameOf(kind, use[0] == '!'      ? ++latest[kind]
                          : use[1].isUpper() ? earlier[kind]
                                             : between(0, earlier[kind]));
    });
    body += text.replace('#', '_' + QString::number(count)).replace("@1", "#1") + '\n';
  }
  // Branches are kept apart from tensors, which MLIR bufferizes wrongly after a branch.
  return (R"(memref.global @count : memref<i32> = dense<7>
      func.func private @twice(%x: i32) -> i32 {
        %y = arith.addi %x, %x : i32
        return %y : i32
      }
      func.func private @pick(%x: i32, %y: i32) -> i32 {
        %p = arith.cmpi sgt, %x, %y : i32
        cf.cond_br %p, ^left, ^join(%x : i32)
      ^left:
        %d = arith.subi %x, %y : i32
        cf.br ^join(%d : i32)
      ^join(%j: i32):
        return %j : i32
      }
      func.func @main(%ints: memref<8xi32>, %reals: memref<8xf32>, %i0: i32, %f0: f32, %t0: tensor<3x3xf32>, %v0: vector<4xi32>) -> (i32, f32, tensor<3x3xf32>, vector<4xi32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %c6 = arith.constant 6 : index
      %c8 = arith.constant 8 : index
      )" + body +
          QString("return %1, %2, %3, %4 : i32, f32, tensor<3x3xf32>, vector<4xi32>\n}\n")
              .arg(nameOf('I', latest['I']), nameOf('F', latest['F']), nameOf('T', latest['T']),
                   nameOf('V', latest['V'])))
      .toUtf8();
}

QStringList soundPipeline(const Chooser& between) {
  const QStringList optimisations{"canonicalize",
                                  "cse",
                                  "loop-invariant-code-motion",
                                  "affine-loop-unroll{unroll-factor=2}",
                                  "affine-loop-tile{tile-size=2}",
                                  "affine-simplify-structures",
                                  "linalg-generalize-named-ops",
                                  "linalg-fuse-elementwise-ops",
                                  "fold-memref-alias-ops",
                                  "arith-expand",
                                  "control-flow-sink",
                                  "scf-for-loop-peeling"};
  QStringList passes;
  for (int count = between(1, 4); count > 0; --count)
    passes += optimisations[between(0, optimisations.size() - 1)];
  passes += "one-shot-bufferize{bufferize-function-boundaries "
            "function-boundary-type-conversion=identity-layout-map}";
  if (between(0, 3) == 0)
    passes += "inline";
  return passes + QStringList{between(0, 1) == 0 ? "convert-linalg-to-loops"
                                                 : "convert-linalg-to-affine-loops",
                              "convert-complex-to-standard",
                              "convert-vector-to-scf",
                              "expand-strided-metadata",
                              "lower-affine",
                              "arith-expand",
                              "convert-scf-to-cf",
                              "convert-vector-to-llvm",
                              "convert-complex-to-llvm",
                              "convert-math-to-llvm",
                              "convert-math-to-libm",
                              "finalize-memref-to-llvm",
                              "convert-func-to-llvm",
                              "convert-to-llvm",
                              "reconcile-unrealized-casts"};
}

} // namespace passlens::test
