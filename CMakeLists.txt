cmake_minimum_required(VERSION 3.25)
project(endlore VERSION 0.1.0 LANGUAGES CXX)

option(ENDLORE_TESTS "Build the tests" OFF)
option(ENDLORE_WERROR "Treat warnings as errors" OFF)
option(ENDLORE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Prolog library is a shared object that holds the others.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# g++ leaves sign conversions out of -Wconversion; the flag makes clang do the same.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion $<$<BOOL:${ENDLORE_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Every x86-64 processor since 2008 counts bits. Wider instructions are chosen at run time.
  add_compile_options(-mpopcnt)
endif()
if(ENDLORE_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_library(FATHOM_LIBRARY fathom REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# One library for each folder of code. It links only those that are declared before it.
function(endlore_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

endlore_library(endlore_chess solver/chess fmt::fmt)
endlore_library(endlore_retro solver/retro endlore_chess TBB::tbb)
# The kernel passes vectors only to functions that are inlined, so their calling convention is moot.
target_compile_options(endlore_retro PRIVATE -Wno-psabi $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_store solver/store endlore_retro PkgConfig::zstd PkgConfig::xxhash ${FATHOM_LIBRARY})
endlore_library(endlore_search solver/search endlore_chess)
endlore_library(endlore_attributes attributes endlore_store)
endlore_library(endlore_rules induce/rules fmt::fmt TBB::tbb nlohmann_json::nlohmann_json)
target_compile_options(endlore_rules PRIVATE $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_data induce/data endlore_rules endlore_chess ${CSV_LIBRARY})
endlore_library(endlore_endgame induce/endgame endlore_attributes endlore_data)
target_link_libraries(endlore_endgame PRIVATE Eigen3::Eigen)
set_property(SOURCE induce/endgame/ladder/terrain.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_explain explain endlore_endgame endlore_search)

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
configure_file(induce/endgame/shipped_books.cpp.in shipped_books.cpp @ONLY)
target_sources(endlore_endgame PRIVATE ${PROJECT_BINARY_DIR}/shipped_books.cpp)

endlore_library(endlore_prolog prolog/native endlore_explain)

file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(endlore ${app_sources})
target_link_libraries(endlore PRIVATE endlore_prolog CLI11::CLI11)
set_property(SOURCE app/command_line.cpp PROPERTY COMPILE_DEFINITIONS ENDLORE_VERSION="${PROJECT_VERSION}")

add_subdirectory(prolog)
add_dependencies(endlore endlore4pl)

add_library(endlore_api SHARED app/api/endlore.cpp)
target_link_libraries(endlore_api PRIVATE endlore_explain)
target_compile_features(endlore_api INTERFACE cxx_std_17)
target_link_options(endlore_api PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/app/api/exports.map)
set_target_properties(endlore_api PROPERTIES OUTPUT_NAME endlore EXPORT_NAME api VERSION ${PROJECT_VERSION}
  SOVERSION 0)

include(app/package/install.cmake)

if(ENDLORE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
