# The libraries that an environment from environment.yml lacks, or has under another name.

# Only headers, with no package file.
add_library(utf8::cpp INTERFACE IMPORTED)

include(FetchContent)
set(pool http://deb.debian.org/debian/pool/main)
FetchContent_Declare(stb URL ${pool}/libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz
    URL_HASH SHA256=a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74)
# conda-forge's own build would have every command load GLFW, SDL and OpenGL.
FetchContent_Declare(imgui URL ${pool}/i/imgui/imgui_1.90.1+ds.orig.tar.xz
    URL_HASH SHA256=ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c)
# Our code includes its headers by the name of this folder.
FetchContent_Declare(spirv_cross SOURCE_DIR ${FETCHCONTENT_BASE_DIR}/include/spirv_cross EXCLUDE_FROM_ALL SYSTEM
    URL ${pool}/s/spirv-cross/spirv-cross_2021.01.15+1.4.304.1.orig.tar.gz
    URL_HASH SHA256=7c9ffa18f4c860189d0381dbc39d1ab0d77cf0c7b537e6d8b9c49c8ed57b7e43)

block()
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    set(CMAKE_UNITY_BUILD OFF)
    set(SPIRV_CROSS_CLI OFF CACHE BOOL "")
    set(SPIRV_CROSS_SKIP_INSTALL ON CACHE BOOL "")
    FetchContent_MakeAvailable(stb imgui spirv_cross)
    include_directories(SYSTEM ${FETCHCONTENT_BASE_DIR}/include)

    file(CONFIGURE OUTPUT stb.cpp CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
    add_library(stb_library STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
    target_include_directories(stb_library SYSTEM PUBLIC ${stb_SOURCE_DIR})
    add_library(PkgConfig::stb ALIAS stb_library)

    file(GLOB sources ${imgui_SOURCE_DIR}/*.cpp ${imgui_SOURCE_DIR}/misc/cpp/*.cpp)
    list(FILTER sources EXCLUDE REGEX "_demo\\.cpp$")
    add_library(imgui_library STATIC ${sources})
    target_include_directories(imgui_library SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/misc/cpp)
    add_library(PkgConfig::imgui ALIAS imgui_library)
endblock()
