# Embeds the tutor's page in the program, with the board that npm fetches into the build tree.

set(npm_folder ${PROJECT_BINARY_DIR}/npm)
set(board ${npm_folder}/node_modules/cm-chessboard)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json)
file(SHA256 ${PROJECT_SOURCE_DIR}/package-lock.json lock_hash)

find_program(NPM npm DOC "Fetches the board of the tutor's page. OFF builds without the page")
if(NPM AND NOT EXISTS ${npm_folder}/${lock_hash})
  file(REMOVE_RECURSE ${npm_folder})
  file(COPY ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json DESTINATION ${npm_folder})
  execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund
    WORKING_DIRECTORY ${npm_folder} TIMEOUT 300 OUTPUT_QUIET RESULT_VARIABLE npm_status)
  if(npm_status EQUAL 0)
    file(TOUCH ${npm_folder}/${lock_hash})
  endif()
endif()

function(embed_assets folder prefix)
  foreach(name IN LISTS ARGN)
    file(READ ${folder}/${name} text)
    string(APPEND assets "{\"${prefix}${name}\", R\"asset(${text})asset\"},")
  endforeach()
  set(assets "${assets}" PARENT_SCOPE)
endfunction()

set(web ${CMAKE_CURRENT_LIST_DIR})
file(GLOB own_assets CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
embed_assets(${web} "" ${own_assets})
list(TRANSFORM own_assets PREPEND ${web}/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${own_assets})

if(NPM AND EXISTS ${npm_folder}/${lock_hash})
  file(GLOB_RECURSE board_assets RELATIVE ${board} ${board}/src/*.js ${board}/assets/*.css ${board}/assets/*.svg)
  # These pieces are not free for commercial use.
  list(FILTER board_assets EXCLUDE REGEX staunty)
  embed_assets(${board} cm-chessboard/ ${board_assets})
  set(board_licence ${board}/LICENSE)
else()
  message(WARNING "npm is missing or failed, so endlore is built without the tutor's web page. All else works.")
endif()

configure_file(${PROJECT_SOURCE_DIR}/app/server/assets.cpp.in assets.cpp @ONLY)
target_sources(endlore_server PRIVATE ${PROJECT_BINARY_DIR}/assets.cpp)
