# What `cmake --install`, CPack and Prolog's pack_install put in place.

set(ENDLORE_AS_PACK "$ENV{SWIPL_PACK_VERSION}" CACHE STRING "Set by pack_install")
if(ENDLORE_AS_PACK)
  # A pack writes nothing outside its own folder, which is the source tree.
  install(TARGETS endlore DESTINATION ${PROJECT_SOURCE_DIR}/bin)
  install(TARGETS endlore4pl DESTINATION ${PROJECT_SOURCE_DIR}/prolog)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program finds the Prolog library by the way from its own folder.
install(TARGETS endlore DESTINATION bin)
install(TARGETS endlore4pl DESTINATION lib/endlore/prolog)
install(DIRECTORY prolog/ DESTINATION lib/endlore/prolog FILES_MATCHING PATTERN *.pl PATTERN native EXCLUDE)

# swipl attaches the packs that it finds under $XDG_DATA_DIRS.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/pack)
file(CREATE_LINK ../../../../lib/endlore/prolog ${PROJECT_BINARY_DIR}/pack/prolog SYMBOLIC)
install(FILES pack.pl ${PROJECT_BINARY_DIR}/pack/prolog DESTINATION share/swi-prolog/pack/endlore)

add_custom_command(OUTPUT endlore.1.gz DEPENDS endlore
  COMMAND endlore --man-page > endlore.1
  COMMAND gzip -9 --no-name --force endlore.1)
add_custom_target(man_page ALL DEPENDS endlore.1.gz)
install(FILES ${PROJECT_BINARY_DIR}/endlore.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(board_licence)
  install(FILES ${board_licence} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.cm-chessboard)
endif()
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(TARGETS endlore_api EXPORT endlore INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES app/api/endlore.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/endlore)
install(EXPORT endlore NAMESPACE endlore:: FILE endlore-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/endlore)
write_basic_package_version_file(endlore-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/endlore-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/endlore)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The endlore authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "solves chess endings, and explains them in short rules")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "endlore solves chess endings by retrograde analysis, induces rules that a
player can learn, and checks them on every position. It has a tutor for the
browser, a library for SWI-Prolog, and a C++ interface.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "swi-prolog-nox (>= 9.0.4)")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
