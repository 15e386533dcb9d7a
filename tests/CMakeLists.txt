find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, so optimising them would only slow the build.
string(APPEND CMAKE_CXX_FLAGS_RELEASE " -O0")

bemap_add_library(test_support FOLDERS support
    PUBLIC bemap_harness GTest::gmock_main GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE
    BEMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program of the .cpp files in a folder, named after it: common/io gives test_common_io.
function(bemap_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    string(REPLACE "/" "_" target test_${folder})
    add_executable(${target} ${sources})
    bemap_configure_target(${target})
    target_link_libraries(${target} PRIVATE test_support ${ARGN})
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        TEST_PREFIX ${folder}/ PROPERTIES TIMEOUT 600)
endfunction()

bemap_add_tests(common/base)
bemap_add_tests(common/device)
bemap_add_tests(common/finance)
bemap_add_tests(common/io)
bemap_add_tests(common/mesh bemap_mesh)
bemap_add_tests(common/parallel bemap_parallel)
bemap_add_tests(common/platform)

bemap_add_tests(harness/cli)
bemap_add_tests(harness/measure)
bemap_add_tests(harness/workload)
bemap_add_tests(harness/record bemap_record)
bemap_add_tests(harness/compare bemap_record)
bemap_add_tests(harness/fleet bemap_record)
bemap_add_tests(harness/report bemap_record)
bemap_add_tests(harness/tune bemap_run)

bemap_add_library(fuzz_targets FOLDERS fuzz/targets PUBLIC test_support bemap_mesh bemap_run)
bemap_add_tests(fuzz fuzz_targets)
# Only the preset `fuzz` can link this; the others list it for clang-tidy.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer/entry.cpp fuzz/libfuzzer/heap_arrays.cpp)
bemap_configure_target(fuzzer)
target_link_libraries(fuzzer PRIVATE -fsanitize=fuzzer fuzz_targets)

bemap_add_tests(examples)
add_dependencies(test_examples triangle_centres laplacian_smoothing ball_benchmark)

bemap_add_tests(workloads ${workloads})
foreach(workload IN LISTS workloads)
    bemap_add_tests(workloads/${workload} ${workload})
endforeach()

if(CUDAToolkit_FOUND)
    target_include_directories(test_common_device SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()

add_test(NAME packaging/InstalledAndPackagedCopiesWork
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test.sh
            ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
add_test(NAME docs/CommandsRunAndLinksLead
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/commands_test.sh ${PROJECT_SOURCE_DIR} $<TARGET_FILE:bemap>)
add_test(NAME docs/TablesMatchTheRecords
    COMMAND python3 -B ${PROJECT_SOURCE_DIR}/scripts/publish.py tables --check)
# The longest test starts first, so that it does not run alone at the end.
set_tests_properties(docs/CommandsRunAndLinksLead PROPERTIES COST 100)
