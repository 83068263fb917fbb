#include "core/model/run/input_info.h"

#include "core/model/common/words.h"

namespace passlens {

QStringList LoadOptions::optFlags() const {
  QStringList flags;
  for (const QString& plugin : dialectPlugins)
    flags += "--load-dialect-plugin=" + plugin;
  for (const QString& plugin : passPlugins)
    flags += "--load-pass-plugin=" + plugin;
  if (!irdlFile.isEmpty())
    flags += "--irdl-file=" + irdlFile;
  return flags;
}

QString InputInfo::upgradeNote() const {
  QStringList changes;
  for (const Upgrade& upgrade : upgrades)
    changes += upgrade.change + " (" + grouped(upgrade.count) + ')';
  QStringList sentences;
  if (offersUpgrade)
    sentences += "Releases before TOSA 1.0 allowed this, and an upgrade can repair it.";
  if (!changes.isEmpty())
    sentences += (isFromLaterRelease ? "Converted from a later release to MLIR 22: "
                                     : "Upgraded to MLIR 22 and TOSA 1.0: ") +
                 changes.join("; ") + '.';
  return sentences.join(' ');
}

QString InputInfo::nameOfMlir() const {
  return (mlirVersion.isEmpty() ? "MLIR of unknown version" : "MLIR " + mlirVersion) +
         (compiler.isEmpty() ? "" : " in " + compiler);
}

QString InputInfo::dialectNote() const {
  if (unknownDialects.isEmpty())
    return {};
  const QString unknown =
      QString("MLIR does not know the dialect%1 %2")
          .arg(unknownDialects.size() > 1 ? "s" : "", unknownDialects.mid(0, 8).join(", "));
  return unknown + (source.isForReadingOnly()
                        ? ", so the file is open for reading and passes are off."
                        : ". Such ops are not verified, and passes leave them alone.");
}

} // namespace passlens
