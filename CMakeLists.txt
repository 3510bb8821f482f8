# The freestanding library alone, for other projects to include. The Makefile builds the rest.
#
#   Plain CMake, Zephyr   add_subdirectory(obc), then target_link_libraries(app PRIVATE obc::obc)
#   ESP-IDF               put this folder in components/
#
# Set OBC_SMALL first for the small profile.
cmake_minimum_required(VERSION 3.16)

set(obc_sources)
foreach(part base raster scene obcm render display plan find)
    file(GLOB found "${CMAKE_CURRENT_LIST_DIR}/lib/${part}/*.c")
    list(APPEND obc_sources ${found})
endforeach()

if(ESP_PLATFORM)
    idf_component_register(SRCS ${obc_sources} INCLUDE_DIRS include PRIV_INCLUDE_DIRS lib)
    set(obc_target ${COMPONENT_LIB})
else()
    if(NOT PROJECT_NAME)
        project(obc C)
    endif()
    set(obc_target obc)
    add_library(obc STATIC ${obc_sources})
    add_library(obc::obc ALIAS obc)
    target_include_directories(obc PUBLIC include PRIVATE lib)
    target_compile_features(obc PRIVATE c_std_11)
    # This is where Zephyr keeps the processor's flags.
    if(TARGET zephyr_interface)
        target_link_libraries(obc PRIVATE zephyr_interface)
    endif()
endif()

# Contraction would let a compiler round floats differently from the others, and so move pixels.
target_compile_options(${obc_target} PRIVATE -ffp-contract=off)
if(OBC_SMALL)
    target_compile_definitions(${obc_target} PUBLIC OBC_SMALL)
endif()
