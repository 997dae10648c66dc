cmake_minimum_required(VERSION 3.25)
project(endlore VERSION 0.1.0 LANGUAGES CXX)

option(ENDLORE_TESTS "Build the tests" OFF)
option(ENDLORE_WERROR "Treat warnings as errors" OFF)
option(ENDLORE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ENDLORE_UNITY "Compile each folder as one file, which takes a third of the time" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Prolog library is a shared object that holds the others.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# g++ leaves sign conversions out of -Wconversion; the flag makes clang do the same.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion $<$<BOOL:${ENDLORE_WERROR}>:-Werror>)
# With clang, libstdc++ 12 trips this warning on every stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Every x86-64 processor since 2008 counts bits. Wider instructions are chosen at run time.
  add_compile_options(-mpopcnt)
endif()
if(ENDLORE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isl REQUIRED IMPORTED_TARGET isl)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(FATHOM_LIBRARY fathom REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# What nearly every folder needs of other libraries is compiled once.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(precompiled PRIVATE fmt::fmt TBB::tbb nlohmann_json::nlohmann_json)
target_precompile_headers(precompiled PRIVATE <algorithm> <filesystem> <fstream> <functional> <map> <mutex> <numeric>
  <random> <ranges> <set> <variant> <fmt/core.h> <nlohmann/json.hpp> <tbb/enumerable_thread_specific.h>
  <tbb/parallel_for.h> <tbb/parallel_pipeline.h>)

# Full optimisation is worth its time only where code runs for every position or example.
set(folders_at_O3 solver/retro solver/retro/sets induce/rules/examples induce/rules/search induce/endgame/ladder/ground)
set(folders_at_O2 solver/chess solver/search solver/store solver/probe attributes/families attributes/shapiro
  attributes/tactics induce/rules/trees)

# The files to compile for the sources that lie directly in a folder.
function(units_of folder variable)
  file(GLOB units CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  if(ENDLORE_UNITY)
    list(TRANSFORM units REPLACE ".+" "#include \"\\0\"")
    list(JOIN units "\n" lines)
    set(units ${PROJECT_BINARY_DIR}/units/${folder}.cpp)
    file(CONFIGURE OUTPUT ${units} CONTENT "${lines}\n")
  endif()
  foreach(level O3 O2)
    if(folder IN_LIST folders_at_${level} AND CMAKE_BUILD_TYPE STREQUAL Release)
      # g++ can crash on a header that was precompiled at another level.
      set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS -${level}
        SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  set(${variable} ${units} PARENT_SCOPE)
endfunction()

# A folder of code becomes a library, which may use only those that follow its name here. Its headers are
# found through a link that only its users are told of, so an #include against the grain does not compile.
function(endlore_library folder)
  cmake_path(GET folder FILENAME name)
  set(view ${PROJECT_BINARY_DIR}/views/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  add_library(endlore_${name} STATIC)
  target_include_directories(endlore_${name} PUBLIC ${view})
  target_link_libraries(endlore_${name} PUBLIC ${ARGN})
  file(GLOB_RECURSE parts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  list(TRANSFORM parts REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES parts)
  foreach(part IN LISTS parts)
    units_of(${part} units)
    target_sources(endlore_${name} PRIVATE ${units})
  endforeach()
endfunction()

endlore_library(solver/base fmt::fmt Eigen3::Eigen TBB::tbb PkgConfig::utf8proc)
endlore_library(solver/chess endlore_base)
endlore_library(solver/retro endlore_chess)
endlore_library(solver/search endlore_chess)
endlore_library(attributes endlore_search)
endlore_library(induce/plans endlore_attributes PkgConfig::xxhash)
endlore_library(solver/store endlore_retro PkgConfig::zstd PkgConfig::xxhash)
endlore_library(solver/probe endlore_store ${FATHOM_LIBRARY})
endlore_library(solver/query endlore_probe)
endlore_library(induce/rules endlore_base nlohmann_json::nlohmann_json)
endlore_library(induce/data endlore_rules ${CSV_LIBRARY})
endlore_library(induce/endgame endlore_attributes endlore_query endlore_rules)
endlore_library(induce/derive endlore_attributes endlore_rules PkgConfig::isl)
endlore_library(explain endlore_endgame endlore_plans endlore_derive)
endlore_library(prolog/native endlore_explain endlore_data)
endlore_library(app/json endlore_explain)
endlore_library(app/uci endlore_explain)
endlore_library(app/server endlore_json PkgConfig::microhttpd)
endlore_library(app/cli endlore_native endlore_server endlore_uci CLI11::CLI11)

# The others need little of it, and keep the second core busy meanwhile.
foreach(name attributes plans query rules data endgame derive explain native json uci server cli)
  target_precompile_headers(endlore_${name} REUSE_FROM precompiled)
endforeach()

# The kernel passes vectors only to functions that are inlined, so their calling convention is moot.
target_compile_options(endlore_retro PRIVATE -Wno-psabi)
target_compile_definitions(endlore_cli PRIVATE ENDLORE_VERSION="${PROJECT_VERSION}")

# The shipped books and structures are part of the program, so that it works from anywhere.
function(embed variable folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"book(${text})book\"},")
  endforeach()
  set(${variable} "${entries}" PARENT_SCOPE)
endfunction()
embed(shipped_books books)
embed(shipped_structures books/structures)
embed(shipped_plans books/plans)
embed(shipped_theory books/theory)
configure_file(induce/endgame/book/shipped_books.cpp.in shipped_books.cpp @ONLY)
target_sources(endlore_endgame PRIVATE ${PROJECT_BINARY_DIR}/shipped_books.cpp)

# The patterns that ship are attributes, which lie below all that reads JSON.
file(GLOB pattern_files CONFIGURE_DEPENDS books/patterns/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pattern_files})
foreach(file IN LISTS pattern_files)
  file(READ ${file} text)
  string(JSON count LENGTH "${text}" definitions)
  math(EXPR last "${count} - 1")
  foreach(number RANGE ${last})
    string(APPEND shipped_patterns "{")
    foreach(key "men" "name" "sentences;no" "sentences;yes" "formula")
      string(JSON value GET "${text}" definitions ${number} ${key})
      string(APPEND shipped_patterns "R\"text(${value})text\",")
    endforeach()
    string(APPEND shipped_patterns "},")
  endforeach()
endforeach()
configure_file(attributes/derived/shipped_patterns.cpp.in shipped_patterns.cpp @ONLY)
target_sources(endlore_attributes PRIVATE ${PROJECT_BINARY_DIR}/shipped_patterns.cpp)

add_executable(endlore app/main.cpp)
target_link_libraries(endlore PRIVATE endlore_cli)
include(app/web/assets.cmake)

add_subdirectory(prolog)
add_dependencies(endlore endlore4pl)

add_library(endlore_api SHARED app/api/endlore.cpp)
target_link_libraries(endlore_api PRIVATE endlore_explain)
target_compile_features(endlore_api INTERFACE cxx_std_17)
target_link_options(endlore_api PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/app/api/exports.map)
set_target_properties(endlore_api PROPERTIES OUTPUT_NAME endlore EXPORT_NAME api VERSION ${PROJECT_VERSION}
  SOVERSION 0 CXX_VISIBILITY_PRESET default)

include(app/package/install.cmake)

if(ENDLORE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
