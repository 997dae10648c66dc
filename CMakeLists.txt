cmake_minimum_required(VERSION 3.25)
project(endlore VERSION 0.1.0 LANGUAGES CXX)

option(ENDLORE_TESTS "Build the tests" ON)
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

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_library(FATHOM_LIBRARY fathom REQUIRED)

# One library for each folder of code. It links only those that are declared before it.
function(endlore_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

endlore_library(endlore_chess solver/chess fmt::fmt)
endlore_library(endlore_retro solver/retro endlore_chess TBB::tbb)
# The kernel passes vectors only to functions that are inlined, so their calling convention is moot.
target_compile_options(endlore_retro PRIVATE -Wno-psabi $<$<CONFIG:Release>:-O3>)
endlore_library(endlore_store solver/store endlore_retro PkgConfig::zstd PkgConfig::xxhash ${FATHOM_LIBRARY})
