cmake_minimum_required(VERSION 3.22)
project(bemap VERSION 0.1.1 LANGUAGES CXX
    DESCRIPTION "A benchmark suite for stepwise kernel tuning on OpenCL and CUDA")

option(BEMAP_TESTS "Build the tests and the examples" OFF)
option(BEMAP_WERROR "Treat warnings as errors" OFF)
set(BEMAP_WORKLOADS "*" CACHE STRING "The folders under workloads/ to build")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
find_package(CUDAToolkit QUIET) # only peers and tests use it
find_library(XXHASH_LIBRARY xxhash REQUIRED)

include(cmake/peers.cmake)
include(cmake/targets.cmake)
include(cmake/workloads.cmake)

add_subdirectory(common)
add_subdirectory(harness)

# As part of another project, bemap gives only its libraries.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

list(TRANSFORM BEMAP_WORKLOADS REPLACE "(.+)" "workloads/\\1/CMakeLists.txt" OUTPUT_VARIABLE globs)
file(GLOB workload_lists CONFIGURE_DEPENDS ${globs})
foreach(workload_list IN LISTS workload_lists)
    cmake_path(GET workload_list PARENT_PATH workload_folder)
    add_subdirectory(${workload_folder})
endforeach()

get_property(workloads GLOBAL PROPERTY BEMAP_WORKLOAD_TARGETS)
bemap_add_program(bemap ${workloads})
include(cmake/install.cmake)

if(BEMAP_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
