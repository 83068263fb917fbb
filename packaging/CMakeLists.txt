# What is installed, and the Debian package of it.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(docs ${share}/doc/passlens)
set(made ${CMAKE_CURRENT_BINARY_DIR})
string(TIMESTAMP build_day "%Y-%m-%d" UTC)

# passlens looks for the engine beside itself.
install(TARGETS passlens passlens-engine)
# One folder further up, CPack would take them for public libraries, and call ldconfig.
install(TARGETS passlens-detector passlens-hosted passlens-recorder DESTINATION lib/passlens/preload)
# Debian keeps libMLIR off the loader's path. The package keeps only the relative way to it.
execute_process(COMMAND ${LLVM_CONFIG} --libdir
  OUTPUT_VARIABLE mlir_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(RELATIVE_PATH mlir_from_bin /usr/bin ${mlir_folder})
set(CPACK_PASSLENS_RUNPATH "$ORIGIN/${mlir_from_bin}")
set_target_properties(passlens-engine PROPERTIES
  INSTALL_RPATH "${mlir_folder};${CPACK_PASSLENS_RUNPATH}")
file(RELATIVE_PATH mlir_from_libraries /usr/lib/passlens/preload ${mlir_folder})
set(CPACK_PASSLENS_LIBRARY_RUNPATH "$ORIGIN/${mlir_from_libraries}")
set_target_properties(passlens-hosted PROPERTIES
  INSTALL_RPATH "${mlir_folder};${CPACK_PASSLENS_LIBRARY_RUNPATH}")

# The recorder as source, with its CMake package.
set(recorder ${share}/cmake/PasslensRecorder)
install(FILES recorder/PasslensRecorderConfig.cmake recorder/WrapHooks.cmake
  DESTINATION ${recorder} COMPONENT recorder)
install(DIRECTORY ../core/recorder DESTINATION ${recorder}/core COMPONENT recorder
  PATTERN snapshots EXCLUDE PATTERN preload EXCLUDE)
install(DIRECTORY ../core/model/recording DESTINATION ${recorder}/core/model COMPONENT recorder)
install(FILES ../core/model/common/op_id.h DESTINATION ${recorder}/core/model/common COMPONENT recorder)
install(FILES ../core/recorder/file/record.h DESTINATION ${recorder}/include/passlens COMPONENT recorder)

# The man page and the completions.
find_package(CLI11 REQUIRED)
add_executable(fill-manual
  manual/command.cpp manual/completions.cpp manual/main.cpp manual/man_page.cpp)
target_link_libraries(fill-manual PRIVATE passlens_cli CLI11::CLI11)

foreach(file IN ITEMS passlens.1 passlens-engine.1 passlens.bash passlens.zsh)
  configure_file(manual/${file}.in ${file}.template @ONLY)
  add_custom_command(OUTPUT ${file}
    COMMAND fill-manual ${file}.template ${file}
    DEPENDS fill-manual ${made}/${file}.template VERBATIM)
endforeach()

set(CPACK_PACKAGE_CONTACT "Passlens developers <passlens@example.org>")
string(TIMESTAMP build_day_in_words "%a, %d %b %Y" UTC)
configure_file(debian/changelog.in changelog @ONLY)

find_program(GZIP gzip REQUIRED)
foreach(file IN ITEMS passlens.1 passlens-engine.1 changelog)
  add_custom_command(OUTPUT ${file}.gz
    COMMAND ${GZIP} --best --no-name --keep --force ${file}
    DEPENDS ${made}/${file} VERBATIM)
endforeach()
add_custom_target(manual ALL
  DEPENDS passlens.1.gz passlens-engine.1.gz changelog.gz passlens.bash passlens.zsh)

install(FILES ${made}/passlens.1.gz ${made}/passlens-engine.1.gz
  DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/passlens.bash DESTINATION ${share}/bash-completion/completions RENAME passlens)
install(FILES ${made}/passlens.zsh DESTINATION ${share}/zsh/site-functions RENAME _passlens)
install(FILES debian/copyright ${made}/changelog.gz DESTINATION ${docs})
# Their code is in the programs, and their licence asks that its notice go along.
install(FILES /usr/share/doc/libcli11-dev/copyright DESTINATION ${docs} RENAME copyright.CLI11 OPTIONAL)
install(FILES /usr/share/doc/libdtl-dev/copyright DESTINATION ${docs} RENAME copyright.dtl OPTIONAL)
install(DIRECTORY ../docs/ ../resources/examples DESTINATION ${docs} PATTERN make-* EXCLUDE)

# The desktop.
configure_file(desktop/metainfo.xml.in org.example.passlens.metainfo.xml @ONLY)
install(FILES ${made}/org.example.passlens.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES desktop/passlens.desktop DESTINATION ${share}/applications)
install(FILES desktop/mime-types.xml DESTINATION ${share}/mime/packages RENAME passlens.xml)
install(FILES ../resources/icons/application.svg
  DESTINATION ${share}/icons/hicolor/scalable/apps RENAME passlens.svg)

# The package.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME passlens)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "visualizer and pass debugger for MLIR")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian/description)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/follow_policy.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${mlir_folder})
# What is loaded at run time comes with a linked library: the xcb and offscreen platforms with
# libqt6gui6, the SVG plugins with libqt6svg6, dot with libgvc6, the runner libraries with
# libmlir-22. Only the font of graphs and the icon theme's index do not.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info")
# Reproducers and copied commands are for mlir-opt-22.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS mlir-22-tools)
include(CPack)
