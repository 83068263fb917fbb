#include "core/engine/tosa/validation/target_env.h"

#include "core/engine/ir/qt_strings.h"

namespace passlens {
namespace {

QStringList namesOf(const auto& values) {
  QStringList names;
  for (const auto value : values)
    names += toQString(mlir::tosa::stringifyEnum(value));
  return names;
}

template <class Enum>
llvm::SmallVector<Enum> valuesOf(const QStringList& names) {
  llvm::SmallVector<Enum> values;
  for (const QString& name : names)
    values.push_back(mlir::tosa::symbolizeEnum<Enum>(name.toStdString()).value());
  return values;
}

} // namespace

Target targetOf(mlir::ModuleOp module) {
  const mlir::tosa::TargetEnvAttr attribute = mlir::tosa::lookupTargetEnv(module);
  if (!attribute)
    return defaultTarget();
  return {toQString(stringifyEnum(attribute.getSpecificationVersion())),
          toQString(stringifyEnum(attribute.getLevel())), namesOf(attribute.getProfiles()),
          namesOf(attribute.getExtensions())};
}

mlir::tosa::TargetEnvAttr attributeOf(const Target& target, mlir::MLIRContext* context) {
  return mlir::tosa::TargetEnvAttr::get(
      context, valuesOf<mlir::tosa::SpecificationVersion>({target.version}).front(),
      valuesOf<mlir::tosa::Level>({target.level}).front(),
      valuesOf<mlir::tosa::Profile>(target.profiles),
      valuesOf<mlir::tosa::Extension>(target.extensions));
}

mlir::tosa::TargetEnv environmentOf(const Target& target, mlir::MLIRContext* context) {
  return *mlir::tosa::TargetEnv::createTargetEnvFromAttr(attributeOf(target, context),
                                                         mlir::UnknownLoc::get(context));
}

} // namespace passlens
