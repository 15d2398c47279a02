# What shaderpack.exe needs beyond the Linux program, and its zip.
enable_language(RC)
set(repairs cmake/windows/runtime_repairs.cpp)
target_sources(shaderpack PRIVATE cmake/windows/shaderpack.rc ${repairs})
set_source_files_properties(${repairs} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${repairs})
file(READ ${repairs} text)
string(REGEX MATCHALL "__wrap__Z[A-Za-z0-9_]+" wraps "${text}")
list(TRANSFORM wraps REPLACE "^__wrap_" "LINKER:--wrap=")
target_link_options(shaderpack PRIVATE ${wraps})

# Every thread gets Linux's 8 MiB of stack, which the limits on nesting assume.
target_link_options(shaderpack PRIVATE LINKER:--stack,8388608 LINKER:--no-insert-timestamp)

install(TARGETS shaderpack DESTINATION .)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install_notices(libraries libfmt-dev libminizip-dev libpng-dev libz-mingw-w64-dev libepoxy-dev
    libdeflate-dev liblz4-dev libstb-dev libtomlplusplus-dev mingw-w64-common gcc-mingw-w64-base
    libglfw3-dev libwebp-dev)

set(CPACK_GENERATOR ZIP)
