#include "widgets/style/own_fonts.h"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>

namespace passlens {

void loadOwnFonts() {
  for (const QFileInfo& font :
       QDir(QCoreApplication::applicationDirPath() + "/../share/passlens/fonts")
           .entryInfoList({"*.ttf"}))
    QFontDatabase::addApplicationFont(font.filePath());
}

} // namespace passlens
