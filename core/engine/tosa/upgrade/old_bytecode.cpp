#include "core/engine/tosa/upgrade/old_bytecode.h"

#include "core/recorder/diagnostic_log.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Bytecode/BytecodeImplementation.h>
#include <mlir/Bytecode/BytecodeOpInterface.h>

#include <array>
#include <map>

// Since MLIR 17, bytecode stores an op's attributes without names, in alphabetical order, and
// neither TOSA nor func records the release. So the table lists every layout that an op has had,
// and when one does not fit, the file is read again with that op's next layout.

namespace passlens {
namespace {

struct PropertyLayout {
  llvm::StringLiteral ops;
  /// Each name has a prefix for the kind of its value: A(rray), I(nteger), Q(uantization),
  /// S(tring), T(ype), or * for any. A trailing ? marks an optional attribute.
  llvm::StringLiteral attributes;
  /// The producer that the file must name, for a layout that its content cannot tell from another.
  llvm::StringLiteral producer = "";
};

constexpr llvm::StringLiteral convolutions = "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d";
constexpr llvm::StringLiteral withAxis =
    "tosa.argmax tosa.concat tosa.reduce_all tosa.reduce_any tosa.reduce_max tosa.reduce_min "
    "tosa.reduce_prod tosa.reduce_product tosa.reduce_sum tosa.reverse";

constexpr auto propertyLayouts = std::to_array<PropertyLayout>({
    {"func.call", "*callee"},
    {"func.call", "*callee *no_inline?"},
    {"func.call", "*arg_attrs? *callee *no_inline? *res_attrs?"},
    {"func.call_indirect", "*arg_attrs? *res_attrs?"},
    {"tosa.const tosa.const_shape", "*values", "MLIR21"},
    {"tosa.const tosa.const_shape", "*values", "MLIR22"},
    {"func.constant tosa.const tosa.const_shape", "*value"},
    {"func.func", "*arg_attrs? Tfunction_type *res_attrs? Ssym_name Ssym_visibility?"},
    {"func.func", "*arg_attrs? Tfunction_type *no_inline? *res_attrs? Ssym_name Ssym_visibility?"},
    {withAxis, "Iaxis"},
    {withAxis, "Iaxis *nan_mode?"},
    {convolutions, "Adilation Apad Qquantization_info? Astride"},
    {convolutions, "Adilation Ilocal_bound? Apad Qquantization_info? Astride"},
    {convolutions, "Tacc_type Adilation Ilocal_bound? Apad Qquantization_info? Astride"},
    {convolutions, "Tacc_type Adilation Ilocal_bound? Apad Astride"},
    {"tosa.apply_scale", "Idouble_round"},
    {"tosa.apply_scale", "*rounding_mode"},
    {"tosa.arithmetic_right_shift", "Iround"},
    {"tosa.avg_pool2d", "Tacc_type Akernel Apad Qquantization_info? Astride"},
    {"tosa.avg_pool2d", "Tacc_type Akernel Apad Astride"},
    {"tosa.avg_pool2d", "Tacc_type Iinput_zp? Akernel Ioutput_zp? Apad Astride"},
    {"tosa.clamp", "*max_fp Imax_int *min_fp Imin_int"},
    {"tosa.clamp", "*max_fp Imax_int *min_fp Imin_int *nan_mode?"},
    {"tosa.clamp", "*max_val *min_val *nan_mode?"},
    {"tosa.custom", "Sconfig Sidentifier Simplementation_attrs", "MLIR17"},
    {"tosa.custom", "Sdomain_name Simplementation_attrs Soperator_name"},
    {"tosa.fft2d", "Iinverse"},
    {"tosa.fft2d", "Iinverse Ilocal_bound?"},
    {"tosa.fully_connected tosa.matmul tosa.negate tosa.pad", "Qquantization_info?"},
    {"tosa.fully_connected", "Iinput_zp? Iweight_zp?"},
    {"tosa.matmul", "Ia_zp? Ib_zp?"},
    {"tosa.negate", "Iinput1_zp? Ioutput_zp?"},
    {"tosa.pad", "Iinput_zp?"},
    {"tosa.max_pool2d", "Akernel Apad Astride"},
    {"tosa.max_pool2d", "Akernel *nan_mode? Apad Astride"},
    {"tosa.maximum tosa.minimum", "*nan_mode?"},
    {"tosa.mul", "Ishift"},
    {"tosa.rescale", "Idouble_round Iinput_zp Amultiplier Ioutput_zp Iper_channel Iscale32 Ashift"},
    {"tosa.rescale", "Idouble_round Iinput_unsigned? Iinput_zp Amultiplier Ioutput_unsigned? "
                     "Ioutput_zp Iper_channel Iscale32 Ashift"},
    {"tosa.rescale", "Iinput_unsigned Ioutput_unsigned Iper_channel *rounding_mode Iscale32"},
    {"tosa.reshape", "Anew_shape"},
    {"tosa.resize", "Aborder Smode Aoffset Ascale"},
    {"tosa.resize", "*mode"},
    {"tosa.rfft2d", "Ilocal_bound?"},
    {"tosa.slice", "Asize Astart"},
    {"tosa.tile", "Amultiples"},
    {"tosa.transpose", "Aperms"},
    {"tosa.transpose_conv2d", "Aout_pad Aout_shape Qquantization_info? Astride"},
    {"tosa.transpose_conv2d", "Ilocal_bound? Aout_pad Aout_shape Qquantization_info? Astride"},
    {"tosa.transpose_conv2d",
     "Tacc_type Ilocal_bound? Aout_pad Aout_shape Qquantization_info? Astride"},
    {"tosa.transpose_conv2d", "Tacc_type Ilocal_bound? Aout_pad Astride"},
    {"tosa.variable", "*initial_value? Ssym_name Ttype *var_shape", "MLIR22"},
    {"tosa.variable", "*initial_value? Sname Ttype"},
    {"tosa.variable", "*initial_value? Sname Ttype *var_shape"},
    {"tosa.variable.read tosa.variable.write tosa.variable_read tosa.variable_write", "Sname"},
});

bool isOfKind(mlir::Attribute value, char kind) {
  return kind == 'A'   ? mlir::isa<mlir::DenseArrayAttr>(value)
         : kind == 'I' ? mlir::isa<mlir::IntegerAttr>(value)
         : kind == 'Q' ? !mlir::isa<mlir::IntegerAttr>(value)
         : kind == 'S' ? mlir::isa<mlir::StringAttr>(value)
         : kind == 'T' ? mlir::isa<mlir::TypeAttr>(value)
                       : true;
}

bool readLayout(llvm::StringRef layout, mlir::DialectBytecodeReader& reader,
                mlir::OperationState& op) {
  for (llvm::StringRef field : llvm::split(layout, ' ')) {
    mlir::Attribute value;
    if (mlir::failed(field.consume_back("?") ? reader.readOptionalAttribute(value)
                                             : reader.readAttribute(value)) ||
        (value && !isOfKind(value, field.front())))
      return false;
    if (value)
      op.addAttribute(field.drop_front(), value);
  }
  const DiagnosticLog expectedComplaint;
  uint64_t more = 0;
  return mlir::failed(reader.readVarInt(more));
}

/// The state of the current load. MLIR's hook is static, so it finds this through a thread-local.
struct LayoutSearch {
  std::map<llvm::StringRef, std::vector<llvm::StringRef>> layoutsLeft;
  bool hasAnotherTry = true;
};
thread_local LayoutSearch* layoutSearch = nullptr;

struct OldProperties : mlir::BytecodeOpInterface::FallbackModel<OldProperties> {
  static mlir::LogicalResult readProperties(mlir::DialectBytecodeReader& reader,
                                            mlir::OperationState& op) {
    auto& layouts = layoutSearch->layoutsLeft[op.name.getStringRef()];
    if (readLayout(layouts.front(), reader, op))
      return mlir::success();
    layouts.erase(layouts.begin());
    layoutSearch->hasAnotherTry = !layouts.empty();
    return reader.emitError() << op.name << " has the attributes of no release from MLIR 17 to 22";
  }
  // The interface requires this method, but stand-in ops are only ever written as text.
  void writeProperties(mlir::Operation* /*op*/, mlir::DialectBytecodeWriter& /*writer*/) const {}
};

} // namespace

LoadedModule loadOldBytecode(mlir::MLIRContext& standIn, const QString& fileName,
                             const QByteArray& source, mlir::FallbackAsmResourceMap& resources) {
  LayoutSearch search;
  layoutSearch = &search;
  for (const PropertyLayout& layout : propertyLayouts)
    for (const llvm::StringRef op : llvm::split(layout.ops, ' '))
      if (source.left(32).contains(layout.producer.data()))
        search.layoutsLeft[op].push_back(layout.attributes);
  for (const auto& [op, layouts] : search.layoutsLeft)
    mlir::OperationName(op, &standIn).attachInterface<OldProperties>();
  while (std::exchange(search.hasAnotherTry, false)) {
    DiagnosticLog log;
    LoadedModule loaded = loadModule(standIn, fileName, source, resources, false);
    if (!search.hasAnotherTry) {
      log.passOn();
      return loaded;
    }
  }
  return LoadedModule();
}

} // namespace passlens
