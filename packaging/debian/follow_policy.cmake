# CPack runs this on the installed tree, for what holds only under Debian's /usr.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# Debian's zsh reads site-functions only under /usr/local.
file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)

file(RPATH_SET FILE ${usr}/bin/passlens-engine NEW_RPATH ${CPACK_PASSLENS_RUNPATH})
file(RPATH_SET FILE ${usr}/lib/passlens/preload/libpasslens-engine.so NEW_RPATH ${CPACK_PASSLENS_LIBRARY_RUNPATH})

# Whatever the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${usr} COMMAND_ERROR_IS_FATAL ANY)
